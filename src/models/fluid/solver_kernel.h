/* The two passes of a step. Each lane holds one particle of a group, and each neighbour is
 * broadcast to all lanes, so there are no gathers or scatters. Neighbours come in ascending order,
 * and one out of range adds exactly zero, so the sums are the same at any vector width. */
#ifndef GRAVITTY_MODELS_FLUID_SOLVER_KERNEL_H
#define GRAVITTY_MODELS_FLUID_SOLVER_KERNEL_H

#include "base/simd.h"
#include "models/fluid/solver.h"

struct SolverKernels {
    size_t lanes;

    /* For groups [begin, end): finds the neighbours, the density and the pressure. */
    void (*press)(const Solver *solver, size_t begin, size_t end);

    /* Corrects and moves them, into the spare positions. Returns whether the sort is now stale. */
    bool (*move)(const Solver *solver, size_t begin, size_t end);

    /* Fills the grid's buckets for slots [begin, end). */
    void (*locate)(const Strips *strips, const Particles *particles, size_t begin, size_t end);
};

SIMD_DECLARE(SolverKernels, solver_kernels);

#endif
