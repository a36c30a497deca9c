/* What no query reveals about a terminal, looked up by the name and version that it gives. */
#ifndef GRAVITTY_TERM_QUIRKS_H
#define GRAVITTY_TERM_QUIRKS_H

#include "term/traits.h"

typedef struct Quirks {
    bool true_color;
    GlyphSet glyphs; /* Those that it draws itself, whatever the font. */
    bool synchronizes;
    bool pixel_mouse;
    bool multiplexer; /* It may claim sixel and show none. */

    bool keeps_under;
    bool inverts_sixel_mode; /* DECSDM means the opposite of what it does on a VT340. */
    int largest_image;       /* Each way, for when it does not say. */

    bool spoils_kitty; /* It takes the test image, but not one that comes in pieces. */
    bool placeholders; /* It has the Unicode placeholders of kitty's protocol. */
} Quirks;

/* `version` is the reply to XTVERSION, such as "kitty(0.35.2)". False, with no quirks, when the
 * terminal is not in the table. */
bool quirks_find(const char *version, Quirks *quirks);

#endif
