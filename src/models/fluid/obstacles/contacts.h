/* Keeps a step's moves from crossing the barriers. The moves run from the solver's particles to its
 * spare positions. What a barrier stops is lost from the velocity. */
#ifndef GRAVITTY_MODELS_FLUID_OBSTACLES_CONTACTS_H
#define GRAVITTY_MODELS_FLUID_OBSTACLES_CONTACTS_H

#include "models/fluid/solver.h"

/* For water whose move may come too near a barrier. */
void contacts_stop_water(const Solver *solver, size_t slot);

/* Once all have moved, and have their leeway. A ring's edges are stopped as well as its particles,
 * so the end of a thin wall cannot slip between two. Returns whether the sort is now stale. */
bool contacts_stop_rings(const Solver *solver);

#endif
