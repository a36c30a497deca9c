/* The glyphs for the edge of something solid: d8b, Y8P and their kin. */
#ifndef GRAVITTY_OUTPUT_TEXT_EDGES_H
#define GRAVITTY_OUTPUT_TEXT_EDGES_H

#include <stdint.h>

enum {
    EDGE_COLUMNS = 3,
    EDGE_ROWS = 4,
    EDGE_ZONES = EDGE_COLUMNS * EDGE_ROWS,
    EDGE_ZONE_FULL = 6,
    /* Not a rim: the cell is best taken as wholly inside. */
    EDGE_INSIDE = '#',
};

/* The glyph that best suggests a shape, given how much of each zone of the cell it covers (rows
 * from the top). A space if it covers too little. */
char edge_glyph(const uint8_t cover[EDGE_ZONES]);

#endif
