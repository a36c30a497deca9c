/* Pixels to the layouts that other tools read. YCbCr is BT.601 in the limited range. */
#ifndef GRAVITTY_OUTPUT_CONVERT_KERNEL_H
#define GRAVITTY_OUTPUT_CONVERT_KERNEL_H

#include "base/simd.h"
#include "render/image.h"

typedef struct ConvertKernels {
    void (*rgb)(const Pixel *pixels, size_t count, uint8_t *rgb);
    void (*luma)(const Pixel *pixels, size_t count, uint8_t *luma);
    void (*chroma)(const Pixel *pixels, size_t count, uint8_t *blue, uint8_t *red);
    /* Each of the `count` results is the mean of two pixels in each of two rows. */
    void (*half_chroma)(const Pixel *upper, const Pixel *lower, size_t count, uint8_t *blue,
                        uint8_t *red);
} ConvertKernels;

SIMD_DECLARE(ConvertKernels, convert_kernels);

#endif
