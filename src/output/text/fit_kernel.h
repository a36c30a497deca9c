/* The two colours and the mosaic that are nearest to a cell's pixels, by least squares. */
#ifndef GRAVITTY_OUTPUT_TEXT_FIT_KERNEL_H
#define GRAVITTY_OUTPUT_TEXT_FIT_KERNEL_H

#include "base/simd.h"
#include "render/image.h"

enum {
    FIT_CELL_WIDTH = 4,
    FIT_CELL_HEIGHT = 8,
    FIT_CELL_PIXELS = FIT_CELL_WIDTH * FIT_CELL_HEIGHT,
    FIT_BATCH_CELLS = 2 * SIMD_MAX_LANES,
};

/* Cells side by side, so that each lane has its own. The colours that come out have no alpha. */
typedef struct FitBatch {
    int count;
    Pixel pixels[FIT_CELL_PIXELS][FIT_BATCH_CELLS]; /* In reading order. */
    uint32_t masks[FIT_BATCH_CELLS];                /* As in mosaic.h; never empty or full. */
    Pixel inside[FIT_BATCH_CELLS];                  /* The mean of the mask's parts, */
    Pixel outside[FIT_BATCH_CELLS];                 /* of the others, */
    Pixel whole[FIT_BATCH_CELLS];                   /* and of all. */
} FitBatch;

typedef struct FitKernels {
    /* For a mosaic of so many rows. */
    void (*fit)(FitBatch *batch, int rows);
} FitKernels;

SIMD_DECLARE(FitKernels, fit_kernels);

#endif
