/* Braille: eight dots to a cell, which share the colour of the foremost thing among them. */
#ifndef GRAVITTY_OUTPUT_TEXT_BRAILLE_H
#define GRAVITTY_OUTPUT_TEXT_BRAILLE_H

#include "output/text/canvas.h"

enum {
    BRAILLE_BLANK = 0x2800,
    BRAILLE_COLUMNS = 2,
    BRAILLE_ROWS = 4,
    /* In pixels. */
    BRAILLE_DOT_SIDE = 2,
    BRAILLE_CELL_WIDTH = BRAILLE_COLUMNS * BRAILLE_DOT_SIDE,
    BRAILLE_CELL_HEIGHT = BRAILLE_ROWS * BRAILLE_DOT_SIDE,
};

/* The glyph with one dot raised. OR glyphs together to raise more. */
uint32_t braille_dot(int across, int down);

static inline bool is_braille(uint32_t glyph)
{
    return (glyph & ~0xFFU) == BRAILLE_BLANK;
}

/* Gives a cell the dots of those of its layers that have a bit in `shown`, or a space. It leaves
 * the cell's background alone. */
void braille_paint_dots(const Canvas *canvas, const LayerSums *sums, unsigned shown, int column,
                        int row);

#endif
