/* One line of the gravity well: how deep it sinks, and how strongly it shows. */
#ifndef GRAVITTY_RENDER_LINES_GRID_KERNEL_H
#define GRAVITTY_RENDER_LINES_GRID_KERNEL_H

#include "render/lines/strokes.h"

enum {
    MAX_GRID_STEPS = 320,
    GRID_LINE_ROOM = MAX_GRID_STEPS + SIMD_MAX_LANES,
};

/* Evenly spaced points in the xy plane, in a row along one of its axes. */
typedef struct GridLine {
    int axis;     /* 0 for x, 1 for y. */
    float offset; /* The other coordinate. */
    float start;
    float step;
    int count;
    float cell; /* How far it is from the next line. */
} GridLine;

typedef struct GridKernels {
    /* Fills `points`, which has GRID_LINE_ROOM, with those of the line's that are needed to draw
     * it. Returns how many. */
    size_t (*trace)(const Frame *frame, GridLine line, StrokePoint *points);
} GridKernels;

SIMD_DECLARE(GridKernels, grid_kernels);

#endif
