/* The passes of a step. Each lane holds one particle of a group, and a diagonal of neighbours is
 * one load, so there are no gathers or scatters. A lane meets its neighbours in ascending order,
 * and one out of range adds exactly zero, so the sums are the same at any vector width. */
#ifndef GRAVITTY_MODELS_FLUID_KERNELS_SOLVER_KERNEL_H
#define GRAVITTY_MODELS_FLUID_KERNELS_SOLVER_KERNEL_H

#include "base/simd.h"
#include "models/fluid/solver.h"

/* Between two sorts, this spare column is free to hold them. */
static inline uint32_t *solver_sketches(const Solver *solver)
{
    return solver->spare.id;
}

struct SolverKernels {
    size_t lanes;

    /* For groups [begin, end): rounds the positions, for `press` to search. */
    void (*sketch)(const Solver *solver, size_t begin, size_t end);

    /* For groups [begin, end): finds the neighbours, the density and the pressure. */
    void (*press)(const Solver *solver, size_t begin, size_t end);

    /* Corrects and moves them, into the spare positions. Returns whether the sort is now stale. */
    bool (*move)(const Solver *solver, size_t begin, size_t end);

    /* Fills the grid's buckets for slots [begin, end). */
    void (*locate)(const Strips *strips, const Particles *particles, size_t begin, size_t end);
};

SIMD_DECLARE(SolverKernels, solver_kernels);

#endif
