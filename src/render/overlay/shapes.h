/* Flat shapes that lie on top of the picture, drawn in the order in which they are added. Lengths
 * are in pixels. All zeros is fit to begin. */
#ifndef GRAVITTY_RENDER_OVERLAY_SHAPES_H
#define GRAVITTY_RENDER_OVERLAY_SHAPES_H

#include "render/bins.h"
#include "render/overlay/font.h"

typedef struct Rect {
    float left, top, right, bottom;
} Rect;

typedef struct TextStyle {
    float size; /* Of the em. */
    Rgb ink;
    float max_width; /* Longer text ends in an ellipsis. */
} TextStyle;

typedef struct Shape Shape;

typedef struct Shapes {
    const Frame *frame;
    float em; /* The size of ordinary text in this picture. */
    Font *font;
    LIST_OF(Shape) list;
    Bins bins;
    Box outline; /* Of the lines and triangles that have not been filled yet. */
    bool failed; /* Memory ran short. */
} Shapes;

/* Both fail when memory is short. */
bool shapes_begin(Shapes *shapes, const Frame *frame);
bool shapes_end(Shapes *shapes);

/* These two serve as they are for a Pass whose state starts with a Shapes. */
void shapes_draw(const void *shapes, const Frame *frame, Tile *tile);
void shapes_release(void *shapes);

/* The colour, made to read on the background. */
Rgb shapes_ink(const Frame *frame, LinearRgb color);

float shapes_text_width(const Shapes *shapes, const char *text, TextStyle style);

/* `middle` is halfway up the capitals. */
void shapes_add_text(Shapes *shapes, const char *text, TextStyle style, float left, float middle);

/* Lines, with round ends, and triangles show when they are next filled, as one outline. */
void shapes_add_line(Shapes *shapes, vec2s from, vec2s to, float width);
void shapes_add_triangle(Shapes *shapes, const vec2s corners[3], float margin);
void shapes_fill(Shapes *shapes, Rgb color, float opacity);

/* Fades what is under it to this share, towards the background. */
void shapes_add_panel(Shapes *shapes, Rect rect, float kept);

/* The same for lines alone, lest they strike out a name. */
void shapes_dim_lines(Shapes *shapes, Rect rect, float kept);

#endif
