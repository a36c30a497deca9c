/* Splatting the liquid's fields, and drawing its surface from them. */
#ifndef GRAVITTY_RENDER_LIQUID_KERNEL_H
#define GRAVITTY_RENDER_LIQUID_KERNEL_H

#include "render/liquid/colors.h"
#include "render/liquid/field.h"
#include "render/tile.h"

/* A thin circle, in pixels. One in LAYER_LIQUID is drawn only over that layer. */
typedef struct HoopMark {
    Box box;
    vec2s center;
    float radius;
    float half_width;
    FlatColor flat_color;
    Layer layer;
} HoopMark;

typedef struct LiquidKernels {
    /* Adds every drop to rows [top, bottom) of the fine fields. */
    void (*splat)(const Field *field, const Liquid *liquid, int top, int bottom);
    void (*draw_water)(const Frame *frame, const Field *field, Tile *tile);
    void (*draw_hoop)(const Frame *frame, const HoopMark *mark, Tile *tile);
} LiquidKernels;

SIMD_DECLARE(LiquidKernels, liquid_kernels);

#endif
