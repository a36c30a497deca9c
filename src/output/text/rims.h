/* The glyphs for the edge of something solid: d8b, Y8P and their kin. */
#ifndef GRAVITTY_OUTPUT_TEXT_RIMS_H
#define GRAVITTY_OUTPUT_TEXT_RIMS_H

#include <stdint.h>

enum {
    RIM_COLUMNS = 3,
    RIM_ROWS = 4,
    RIM_ZONES = RIM_COLUMNS * RIM_ROWS,
    RIM_ZONE_FULL = 6,
    /* Not a rim: the cell is best taken as wholly inside. */
    RIM_INSIDE = '#',
};

/* The glyph that best suggests a shape, given how much of each zone of the cell it covers (rows
 * from the top). A space if it covers too little. */
char rim_glyph(const uint8_t cover[RIM_ZONES]);

#endif
