/* The edge of a liquid as characters that follow its height in the cell and its slope. */
#ifndef GRAVITTY_OUTPUT_TEXT_SHORE_H
#define GRAVITTY_OUTPUT_TEXT_SHORE_H

#include "render/image.h"

enum {
    SHORE_NONE = 0
};

/* The glyph for a cell that the surface crosses, or that holds a drop. SHORE_NONE for any other,
 * wet or dry. A body in the liquid makes no surface. */
char shore_glyph(const Image *image, int column, int row);

#endif
