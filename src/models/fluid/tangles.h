/* The three rules against tangling. Run between steps, about once a tick, on a settled solver.
 *
 * - A ring particle inside another body ignores that body.
 * - Water inside a body ignores its ring, and the water pressing on that ring, and so drains out.
 * - Overlapping bodies repel. */
#ifndef GRAVITTY_MODELS_FLUID_TANGLES_H
#define GRAVITTY_MODELS_FLUID_TANGLES_H

#include "models/fluid/solver.h"

typedef struct TangleRules {
    float repulsion; /* The acceleration that parts overlapping bodies. */
    float eviction;  /* The least speed at which stray water leaves. */
} TangleRules;

/* Sets every particle's collision category and what it ignores, and adds to the bodies' thrust.
 * `states` holds each ring's state. */
void tangles_undo(Solver *solver, const RingState *states, TangleRules rules);

#endif
