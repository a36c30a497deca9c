/* Lines as characters. A shallow line gets one glyph in each column, chosen by its height in the
 * cell (_.-'); a steep one gets one in each row, chosen by its slope (/|\). */
#ifndef GRAVITTY_OUTPUT_TEXT_STROKES_H
#define GRAVITTY_OUTPUT_TEXT_STROKES_H

#include "render/image.h"

/* The glyph for the lines of `layer` in a cell, or a space if they belong to its neighbours. */
char stroke_glyph(const Image *image, Layer layer, int column, int row);

#endif
