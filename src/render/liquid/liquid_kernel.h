/* Splatting the liquid's fields, and drawing its surface from them. */
#ifndef GRAVITTY_RENDER_LIQUID_KERNEL_H
#define GRAVITTY_RENDER_LIQUID_KERNEL_H

#include "render/liquid/field.h"
#include "render/tile.h"

typedef struct LiquidKernels {
    /* Adds every drop to rows [top, bottom) of the fine fields. */
    void (*splat)(const Field *field, const Liquid *liquid, int top, int bottom);
    void (*draw_water)(const Frame *frame, const Field *field, Tile *tile);
    void (*draw_paddle)(const Frame *frame, Placement placement, Tile *tile);
} LiquidKernels;

SIMD_DECLARE(LiquidKernels, liquid_kernels);

#endif
