/* A set of thin translucent lines, tested against the solids' depth. Where lines of one set meet
 * the stronger shows, so joints and crossings do not darken. All zeros is an empty set. */
#ifndef GRAVITTY_RENDER_LINES_STROKES_H
#define GRAVITTY_RENDER_LINES_STROKES_H

#include "render/bins.h"

typedef struct StrokeStyle {
    float width;   /* In pixel widths. */
    float opacity; /* Of a line at full strength. */
    Layer layer;
} StrokeStyle;

typedef struct StrokePoint {
    vec3s position; /* In eye space. */
    float strength; /* From 0 to 1. */
} StrokePoint;

/* A straight piece, in pixels. */
typedef struct Segment {
    float x, y;   /* Its middle. */
    float dx, dy; /* Its direction, of length 1. */
    float half_length;
    float reach;                    /* From its middle line to where its coverage ends. */
    float nearness, nearness_slope; /* At the middle, and the change with each pixel along. */
    float strength, strength_slope;
    int32_t ink;
} Segment;

typedef struct Strokes {
    StrokeStyle style;
    LIST_OF(Segment) segments;
    Bins bins;
} Strokes;

/* Makes `count` empty slots. Fill them, from any threads, then sort the bins. False when memory
 * is short. */
bool strokes_begin(Strokes *strokes, size_t count, StrokeStyle style);

void strokes_set(const Strokes *strokes, const Frame *frame, size_t slot, StrokePoint from,
                 StrokePoint to, Rgb color);

/* Joins `count` points, at least one, in the `count` - 1 slots from `slot` on. */
void strokes_set_path(const Strokes *strokes, const Frame *frame, size_t slot,
                      const StrokePoint *points, size_t count, Rgb color);

/* These two serve as they are for a Pass whose state starts with a Strokes. */
void strokes_draw(const void *strokes, const Frame *frame, Tile *tile);
void strokes_release(void *strokes);

#endif
