/* A picture made of characters, as the text formats build it and the terminal shows it. */
#ifndef GRAVITTY_TERM_CELLS_H
#define GRAVITTY_TERM_CELLS_H

#include <stdint.h>

/* At COLOR_DEPTH_16 and _256, a palette index. At COLOR_DEPTH_TRUE, 0xRRGGBB. */
typedef int32_t CellColor;

/* The terminal's own ink or background; the only colour at COLOR_DEPTH_NONE. */
enum {
    CELL_COLOR_DEFAULT = -1
};

typedef struct TextCell {
    uint32_t glyph; /* A code point that is one column wide. */
    CellColor foreground;
    CellColor background;
} TextCell;

typedef struct TextGrid {
    int columns;
    int rows;
    TextCell *cells; /* Rows from the top. */
} TextGrid;

#endif
