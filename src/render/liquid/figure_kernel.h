/* Drawing a soft body: a filled and outlined shape, with a face. */
#ifndef GRAVITTY_RENDER_LIQUID_FIGURE_KERNEL_H
#define GRAVITTY_RENDER_LIQUID_FIGURE_KERNEL_H

#include "render/liquid/colors.h"
#include "render/tile.h"

/* Below this radius in pixels there is no room for a face. */
#define SMALLEST_FACE 4.0f

/* With less gape than this, the mouth is a smile. */
#define SMALLEST_GAPE 0.2f

/* A soft body as it lies in the picture. Places are in pixel widths, with y down. */
typedef struct Figure {
    const SoftBody *body;
    Box box;
    vec2s outline[OUTLINE_POINTS + 1]; /* The first point comes again at the end. */
    float outline_width;
    float radius;
    vec2s center;
    vec2s to_right; /* Dot these with an offset from the centre for a place on the face, */
    vec2s to_up;    /* which is a disc of radius 1. */
    BodyColors colors;
} Figure;

typedef struct FigureKernels {
    void (*draw)(const Frame *frame, const Figure *figure, Tile *tile);
} FigureKernels;

SIMD_DECLARE(FigureKernels, figure_kernels);

#endif
