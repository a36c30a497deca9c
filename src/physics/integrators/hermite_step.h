/* One body's part of a block step, and the state that hermite.c schedules.
 *
 * Time is counted in whole units, modulo 2^64. A body of level L takes steps of 2^L units, at the
 * times that are multiples of that, so its level also says when its last step was. */
#ifndef GRAVITTY_PHYSICS_INTEGRATORS_HERMITE_STEP_H
#define GRAVITTY_PHYSICS_INTEGRATORS_HERMITE_STEP_H

#include "physics/integrators/hermite_kernel.h"
#include "physics/integrators/nbody.h"

enum {
    TICK_LEVEL = 52,
    TOP_LEVEL = TICK_LEVEL + 4,
};

/* The result of one body's step. */
typedef struct StepResult {
    uint8_t level; /* For its next step. */
    bool touches;
    bool tight;
} StepResult;

typedef struct Blocks {
    NBody nbody;
    const HermiteKernels *kernels;
    double step_scale; /* A factor on every step, below 1 in small systems. */
    double unit;
    uint64_t now;
    double elapsed[TOP_LEVEL + 1]; /* By level: from the last step before now, to now. */

    Derivatives state;
    uint8_t *level; /* By slot, as is the next. */
    StepResult *outcomes;
    Bodies sources; /* As predicted for now. */
} Blocks;

/* The highest level whose steps begin now. */
static inline int blocks_due(const Blocks *blocks)
{
    return __builtin_ctzll(blocks->now | UINT64_C(1) << TOP_LEVEL);
}

/* The highest level that is due and whose step is no longer than this. */
uint8_t blocks_level_for(const Blocks *blocks, double step);

/* A slot's body, with the position and velocity that it has `elapsed` after its last step. */
Body blocks_body(const Blocks *blocks, size_t slot, double elapsed);

/* Starts a slot afresh from a state, which the sources must already have if it is one of them. */
void blocks_restart(Blocks *blocks, size_t slot, Body body);

/* Brings a slot that is due to now. Both change only its own state and outcome, so threads may
 * work on different slots at once. */
void blocks_step(Blocks *blocks, size_t slot);

#endif
