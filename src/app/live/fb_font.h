/* A small bitmap font of printable ASCII, for the framebuffer's status line and help. */
#ifndef GRAVITTY_APP_LIVE_FB_FONT_H
#define GRAVITTY_APP_LIVE_FB_FONT_H

#include <stdbool.h>
#include <stdint.h>

enum {
    FONT_WIDTH = 5,
    FONT_HEIGHT = 9, /* Capitals fill the top seven rows. */
    FONT_ADVANCE = 6,
};

/* Whether the glyph has ink at (x, y) from its top left; outside it there is none. A character
 * that the font lacks is a box. */
bool fb_font_dot(uint32_t character, int x, int y);

#endif
