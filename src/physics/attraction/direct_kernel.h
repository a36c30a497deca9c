/* The inner loops of the direct solver, built for each precision and instruction set. */
#ifndef GRAVITTY_PHYSICS_ATTRACTION_DIRECT_KERNEL_H
#define GRAVITTY_PHYSICS_ATTRACTION_DIRECT_KERNEL_H

#include "base/simd.h"
#include "physics/attraction/units.h"

enum {
    /* Bodies are packed in groups of this many, and a sum along a row is kept in as many parts,
     * whatever the width of a vector. That is what gives every instruction set the same bits. */
    DIRECT_GROUP = SIMD_MAX_LANES,
    /* A block and its sums stay in the first-level cache. */
    DIRECT_MAX_BLOCK = 256,
};

typedef struct DirectSum {
    const GravitySettings *gravity;
    const Bodies *bodies;
    void *packed;      /* The bodies in the units below, and in the kernels' type. */
    size_t block_size; /* Whole groups. */
    size_t block_count;
    Units units;
    double *acceleration[3]; /* By body, in the scene's units: `pull` adds to it. */
    double *depths; /* Minus the potential energy, by block, in `units`: `potential` adds. */
} DirectSum;

/* Takes each pair with a body in either block, once. The two may be the same block. */
typedef void DirectTileFunction(const DirectSum *sum, size_t row_block, size_t column_block);

typedef struct DirectKernels {
    size_t group_bytes;
    void (*pack)(const DirectSum *sum);
    DirectTileFunction *pull;
    DirectTileFunction *potential;
} DirectKernels;

SIMD_DECLARE(DirectKernels, direct_single_kernels);
SIMD_DECLARE(DirectKernels, direct_double_kernels);

#endif
