/* Position-based water and soft bodies, one small step at a time, in the units of rules.h.
 *
 * Positions are always those predicted for the next step. A step corrects them once, for the
 * density and for the rings, adds the correction to the velocity too, and predicts again. The
 * velocity is kept, not taken as a difference of positions, which a float would round away. */
#ifndef GRAVITTY_MODELS_FLUID_SOLVER_H
#define GRAVITTY_MODELS_FLUID_SOLVER_H

#include <stdatomic.h>

#include "base/compute.h"
#include "models/fluid/obstacles/barriers.h"
#include "models/fluid/rings.h"

typedef struct SolverKernels SolverKernels;

typedef struct Solver {
    StepRules rules; /* The owner may change them between steps. */
    Particles particles;
    size_t water_count;
    Rings rings;
    Barriers barriers; /* Whoever changes them makes the solver stale. */

    Compute compute;
    const SolverKernels *kernels;
    Strips strips;
    atomic_bool stale; /* The particles must be sorted again before the next step. */
    bool refiltered;   /* Set it after changing what particles ignore. */
    Particles spare;   /* What a sort or a step writes into, before the two are swapped. */

    /* Columns by slot, good until the next sort. */
    size_t work_capacity;
    float *sorted_x, *sorted_y;
    float *density;  /* Over the rest density. */
    float *pressure; /* Minus the constraint's multiplier. */
    /* Smoothed between neighbours: the velocity for viscosity, plus the normal for curvature. */
    float *shared_x, *shared_y;
    float *shift_x, *shift_y; /* The rings' correction. */
} Solver;

/* All that return a bool are false when memory is short, after which only release is safe. */
void solver_start(Solver *solver, Compute compute);
void solver_release(Solver *solver);

/* These leave the solver stale. Water goes highest id first, and bodies newest first. */
bool solver_add_water(Solver *solver, vec2s position, vec2s velocity);
bool solver_add_blob(Solver *solver, Blob blob, vec2s center);
void solver_remove(Solver *solver, size_t water_kept, size_t blobs_kept);
/* Takes out the water that is marked, by id, and numbers the rest again. */
bool solver_remove_water(Solver *solver, const bool *marked);

/* Settles the solver: sorts the particles if stale, making the strips and ring slots valid. */
bool solver_settle(Solver *solver);

bool solver_step(Solver *solver);

/* Whether no particle that has been sorted is within the root of `square`, at most 0.7, of a place.
 */
bool solver_is_vacant(const Solver *solver, vec2s place, float square);

/* Brings a settled solver's `density` up to date, and changes nothing that a step reads. */
void solver_measure(Solver *solver);

#endif
