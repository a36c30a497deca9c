/* radau's massless bodies. Once a step of the sources is solved, its polynomial says where they are
 * at any time within it. The tracers then cross it in groups, each with steps of its own. */
#ifndef GRAVITTY_PHYSICS_INTEGRATORS_RADAU_TRACERS_H
#define GRAVITTY_PHYSICS_INTEGRATORS_RADAU_TRACERS_H

#include "physics/integrators/nbody.h"
#include "physics/integrators/radau_set.h"

typedef struct RadauTracers RadauTracers;

/* It borrows all three. Fails when memory is short. */
RadauTracers *radau_tracers_create(NBody *nbody, const RadauScheme *scheme,
                                   const RadauSet *sources);
void radau_tracers_destroy(RadauTracers *tracers);

/* Takes a bounded number of steps. True once all have crossed; call it again until then. */
bool radau_tracers_cross(RadauTracers *tracers, double step);

/* Whether any has met a source or stalled. */
bool radau_tracers_failed(const RadauTracers *tracers);

/* Copies their states to the bodies. */
void radau_tracers_write(const RadauTracers *tracers);

#endif
