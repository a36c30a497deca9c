/* The two-body problem, for orbits of any shape, straight lines too. */
#ifndef GRAVITTY_PHYSICS_INTEGRATORS_KEPLER_H
#define GRAVITTY_PHYSICS_INTEGRATORS_KEPLER_H

#include "base/vector.h"

/* One body as seen from the other. They are apart, and mu = G (m1 + m2) is above 0. */
typedef struct Orbit {
    double mu;
    Vector position;
    Vector velocity;
} Orbit;

/* `time` is not negative. */
Orbit kepler_advance(Orbit orbit, double time);

/* At the same distance, on the other side of the pericentre. The orbit is not a circle. */
Orbit kepler_mirror(Orbit orbit);

double kepler_pericenter(Orbit orbit);

/* Infinite when it is not bound. */
double kepler_apocenter(Orbit orbit);

#endif
