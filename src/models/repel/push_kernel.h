/* The pushes on a group of particles, one to a lane, so that each sum keeps its order at any
 * width. A particle does not push itself, nor another at the same place. */
#ifndef GRAVITTY_MODELS_REPEL_PUSH_KERNEL_H
#define GRAVITTY_MODELS_REPEL_PUSH_KERNEL_H

#include "base/simd.h"
#include "physics/cell_grid.h"

enum {
    PUSH_GROUP = SIMD_MAX_LANES
};

/* Each has room for a group past its last. */
typedef struct Places {
    const float *x, *y, *z;
} Places;

/* One particle, or many taken as one at their mean place. */
typedef struct Charge {
    float x, y, z;
    float count;
} Charge;

typedef struct Pushes {
    float x[PUSH_GROUP];
    float y[PUSH_GROUP];
    float z[PUSH_GROUP];
} Pushes;

typedef struct PushKernels {
    /* range - d, from those in the runs that are within range. */
    void (*linear)(Places places, CellRun targets, const CellRun *runs, size_t run_count,
                   float range, Pushes *pushes);
    /* count / d from each charge, added to `pushes`. */
    void (*inverse)(Places places, CellRun targets, const Charge *charges, size_t count,
                    Pushes *pushes);
} PushKernels;

SIMD_DECLARE(PushKernels, push_kernels);

#endif
