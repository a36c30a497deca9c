/* Lines as characters. A shallow line gets one glyph in each column, chosen by its height in the
 * cell (_.-'); a steep one gets one in each row, chosen by its slope (/|\). */
#ifndef GRAVITTY_OUTPUT_TEXT_STROKES_H
#define GRAVITTY_OUTPUT_TEXT_STROKES_H

#include "render/image.h"

/* An underscore lies on its cell's lower edge, so it also draws this much of the cell below. */
enum {
    STROKE_REACH_BELOW = 1
};

typedef struct StrokeMark {
    char glyph;  /* A space when no line belongs to the cell. */
    Pixel pixel; /* From the middle of the line. */
} StrokeMark;

/* What the lines of `layer` leave in a cell. */
StrokeMark stroke_mark(const Image *image, Layer layer, int column, int row);

#endif
