/* Pixels to the layouts that other tools read. YCbCr is in the limited range. */
#ifndef GRAVITTY_OUTPUT_CONVERT_KERNEL_H
#define GRAVITTY_OUTPUT_CONVERT_KERNEL_H

#include "base/simd.h"
#include "render/image.h"

/* The shares of red, green and blue, in units of 2^-15. */
typedef struct Weights {
    int16_t red, green, blue;
} Weights;

typedef struct YcbcrMatrix {
    Weights luma, blue, red;
} YcbcrMatrix;

typedef struct ConvertKernels {
    void (*rgb)(const Pixel *pixels, size_t count, uint8_t *rgb);
    void (*luma)(YcbcrMatrix matrix, const Pixel *pixels, size_t count, uint8_t *luma);
    void (*chroma)(YcbcrMatrix matrix, const Pixel *pixels, size_t count, uint8_t *blue,
                   uint8_t *red);
    /* Each of the `count` results is the mean of two pixels in each of two rows. */
    void (*half_chroma)(YcbcrMatrix matrix, const Pixel *upper, const Pixel *lower, size_t count,
                        uint8_t *blue, uint8_t *red);
} ConvertKernels;

SIMD_DECLARE(ConvertKernels, convert_kernels);

#endif
