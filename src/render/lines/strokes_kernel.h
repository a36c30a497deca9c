/* Rasterizing strokes. */
#ifndef GRAVITTY_RENDER_LINES_STROKES_KERNEL_H
#define GRAVITTY_RENDER_LINES_STROKES_KERNEL_H

#include "render/lines/strokes.h"

/* Ink packs an sRGB colour into the low bits of a float and a strength above it. The value is
 * always positive and finite, so one float max keeps the stronger line along with its colour. */
enum {
    INK_CHANNEL_BITS = 7,
    INK_CHANNEL_MAX = (1 << INK_CHANNEL_BITS) - 1,
    INK_STRENGTH_SHIFT = 3 * INK_CHANNEL_BITS,
    INK_STRENGTH_MAX = 511,
    INK_MARK = 1 << 23, /* Added to every value, because denormal floats are slow. */
};

typedef struct StrokeKernels {
    void (*draw)(const Strokes *strokes, const Frame *frame, Tile *tile);
} StrokeKernels;

SIMD_DECLARE(StrokeKernels, stroke_kernels);

#endif
