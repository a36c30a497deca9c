/* One sphere against a row of others, for the search for overlaps. */
#ifndef GRAVITTY_PHYSICS_OVERLAPS_KERNEL_H
#define GRAVITTY_PHYSICS_OVERLAPS_KERNEL_H

#include <stdbool.h>
#include <stdint.h>

#include "base/simd.h"
#include "base/vector.h"

enum {
    OVERLAP_ROW = 64,
    OVERLAP_BLOCK = 8, /* Columns are read in blocks, so they have this many to spare. */
};

typedef struct SphereColumns {
    const double *x, *y, *z, *radius;
} SphereColumns;

static inline bool spheres_overlap(Vector apart, double radii)
{
    return vector_dot(apart, apart) < radii * radii;
}

/* Bit k says whether the spheres at `place` and `first` + k overlap, for k below `count`, which is
 * from 1 to OVERLAP_ROW. */
typedef uint64_t OverlapRowFunction(const SphereColumns *columns, size_t place, size_t first,
                                    size_t count);

typedef struct OverlapKernels {
    OverlapRowFunction *test_row;
} OverlapKernels;

SIMD_DECLARE(OverlapKernels, overlap_kernels);

#endif
