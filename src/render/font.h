/* A small bitmap font of printable ASCII. */
#ifndef GRAVITTY_RENDER_FONT_H
#define GRAVITTY_RENDER_FONT_H

#include <stdbool.h>
#include <stdint.h>

enum {
    FONT_WIDTH = 5,
    FONT_HEIGHT = 9, /* Capitals fill the top seven rows. */
    FONT_ADVANCE = 6,
};

/* Whether the glyph has ink at (x, y) from its top left; outside it there is none. A character
 * that the font lacks is a box. */
bool font_dot(uint32_t character, int x, int y);

/* The same for a pixel, when each dot is `dot` pixels wide. Slanting strokes are smoothed. */
bool font_pixel(uint32_t character, int dot, int x, int y);

#endif
