/* The depth of the gravity well. */
#ifndef GRAVITTY_RENDER_GRID_KERNEL_H
#define GRAVITTY_RENDER_GRID_KERNEL_H

#include "base/simd.h"
#include "sim/snapshot.h"

/* Evenly spaced points in the xy plane, in a row along one of its axes. */
typedef struct GridLine {
    int axis;     /* 0 for x, 1 for y. */
    float offset; /* The other coordinate. */
    float start;
    float step;
    int count;
} GridLine;

typedef struct GridKernels {
    /* The square root of the sum of weight / (1 + d²) at each point. Writes whole vectors. */
    void (*sink)(const WellSourceList *wells, GridLine line, float *depths);
} GridKernels;

SIMD_DECLARE(GridKernels, grid_kernels);

#endif
