/* The edge of a liquid as characters that follow its height in the cell and its slope. */
#ifndef GRAVITTY_OUTPUT_TEXT_WATERLINE_H
#define GRAVITTY_OUTPUT_TEXT_WATERLINE_H

#include "render/image.h"

enum {
    WATERLINE_NONE = 0
};

/* The glyph for a cell that the surface crosses, or that holds a drop. WATERLINE_NONE for any
 * other, wet or dry. A body in the liquid makes no surface. */
char waterline_glyph(const Image *image, int column, int row);

#endif
