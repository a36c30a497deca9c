/* Scaling an image down, a row at a time. */
#ifndef GRAVITTY_OUTPUT_TEXT_SHRINK_KERNEL_H
#define GRAVITTY_OUTPUT_TEXT_SHRINK_KERNEL_H

#include "base/simd.h"
#include "render/image.h"

typedef struct ShrinkKernels {
    /* Row `row` of the image as it would be at `width` by `height`. A pixel is the root mean
     * square of those under it, which is close to mixing their light. No side may be longer than
     * MAX_IMAGE_SIDE. */
    void (*shrink_row)(const Image *image, int width, int height, int row, Pixel *shrunk);
} ShrinkKernels;

SIMD_DECLARE(ShrinkKernels, shrink_kernels);

#endif
