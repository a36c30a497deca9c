/* From orbital elements to a place and a velocity. The reference plane is xy, and longitudes start
 * from x. */
#ifndef GRAVITTY_MODELS_GRAVITY_SYSTEM_ELEMENTS_H
#define GRAVITTY_MODELS_GRAVITY_SYSTEM_ELEMENTS_H

#include "base/error.h"
#include "io/body_details.h"
#include "physics/integrators/kepler.h"

/* NULL if there is such an orbit. Otherwise the element to blame, with the cause in `error`. */
const char *elements_fault(const OrbitalElements *elements, Error *error);

/* For elements that have no fault, and mu = G (m1 + m2). */
Orbit elements_to_orbit(const OrbitalElements *elements, double mu);

/* Leans a vector of the xy plane's frame by `inclination` about the line at longitude `node`. Its x
 * then lies along that line. Both are in degrees. */
Vector elements_lean(Vector vector, double inclination, double node);

#endif
