/* A row of pixels in a framebuffer's own spelling. */
#ifndef GRAVITTY_OUTPUT_FB_ROW_KERNEL_H
#define GRAVITTY_OUTPUT_FB_ROW_KERNEL_H

#include "base/simd.h"
#include "output/fb/layout.h"
#include "render/image.h"

typedef struct FbRowKernels {
    /* Channels of fewer than 8 bits are dithered, by a pattern that depends on `y`. `words` is
     * room for `count` of them, and comes back with layout->pixel_bytes for each pixel. */
    void (*spell)(const FbLayout *layout, const Pixel *pixels, size_t count, size_t y,
                  uint32_t *words);
} FbRowKernels;

SIMD_DECLARE(FbRowKernels, fb_row_kernels);

#endif
