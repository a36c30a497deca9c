/* Drawing the obstacles, as one mass of stone with moss on top, and the marks of the currents. */
#ifndef GRAVITTY_RENDER_LIQUID_STONE_KERNEL_H
#define GRAVITTY_RENDER_LIQUID_STONE_KERNEL_H

#include "render/liquid/colors.h"
#include "render/liquid/solids.h"
#include "render/tile.h"

/* Some capsules as they lie in the picture. Places are in pixel widths, with y down. */
typedef struct Stones {
    Capsules edges;
    vec2s origin; /* Of the stage. */
    float unit;   /* The stage's. */
    Box box;      /* Nothing is drawn outside it. */
} Stones;

typedef struct StoneKernels {
    void (*draw)(const Frame *frame, const Stones *stones, Tile *tile);

    /* In one flat colour, which leaves the liquid its layer. */
    void (*draw_strokes)(const Frame *frame, const Stones *strokes, FlatColor color, Tile *tile);
} StoneKernels;

SIMD_DECLARE(StoneKernels, stone_kernels);

#endif
