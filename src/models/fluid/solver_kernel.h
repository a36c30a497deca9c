/* The two passes of a step. Lanes run over a group's particles, and each neighbour is offered to
 * all of them at once, so nothing is gathered or scattered. Neighbours come in rising order, and
 * one out of a lane's reach adds an exact zero: the sums are the same at any width. */
#ifndef GRAVITTY_MODELS_FLUID_SOLVER_KERNEL_H
#define GRAVITTY_MODELS_FLUID_SOLVER_KERNEL_H

#include "base/simd.h"
#include "models/fluid/solver.h"

struct SolverKernels {
    size_t lanes;

    /* For groups [begin, end): finds who is near, the density and the pressure. */
    void (*press)(const Solver *solver, size_t begin, size_t end);

    /* Corrects and moves them, into the spare positions. Returns whether the sort is now stale. */
    bool (*move)(const Solver *solver, size_t begin, size_t end);

    /* Fills the grid's buckets for slots [begin, end). */
    void (*locate)(const Strips *strips, const Particles *particles, size_t begin, size_t end);
};

SIMD_DECLARE(SolverKernels, solver_kernels);

#endif
