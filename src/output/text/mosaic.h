/* Unicode's block mosaics. A cell is two parts wide and two, three or four tall, and a mask has a
 * bit for each part that takes the foreground, in reading order from bit 0. */
#ifndef GRAVITTY_OUTPUT_TEXT_MOSAIC_H
#define GRAVITTY_OUTPUT_TEXT_MOSAIC_H

#include <stdint.h>

#include "term/traits.h"

enum {
    MOSAIC_MAX_ROWS = 4,
    MOSAIC_MAX_PARTS = 2 * MOSAIC_MAX_ROWS,
};

typedef struct Mosaic {
    int rows;
    uint32_t full_mask;
    /* By mask. 0 for the six octants that Unicode keeps in other blocks, which terminals that
     * draw the rest themselves may lack. The complement of each is there. */
    uint32_t glyphs[1 << MOSAIC_MAX_PARTS];
} Mosaic;

void mosaic_init(Mosaic *mosaic, GlyphSet set);

#endif
