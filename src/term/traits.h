/* What a terminal can do, as far as the probe and the table of quirks can tell. */
#ifndef GRAVITTY_TERM_TRAITS_H
#define GRAVITTY_TERM_TRAITS_H

#include <stdbool.h>

#include "base/color.h"

typedef enum ColorDepth {
    COLOR_DEPTH_NONE,
    COLOR_DEPTH_16,
    COLOR_DEPTH_256,
    COLOR_DEPTH_TRUE,
} ColorDepth;

typedef struct TerminalTraits {
    ColorDepth color_depth;
    Rgb background; /* Black when it does not say. */
    bool unicode;
    int cell_width; /* Pixels. */
    int cell_height;

    bool sixel;
    int sixel_registers;
    int sixel_max_width; /* Of one image; 0 when there is no limit. */
    int sixel_max_height;
    bool sixel_keeps_under; /* Transparent pixels leave the older image showing. */

    bool kitty;         /* It shows kitty's graphics. */
    bool linux_console; /* It is one of this machine's virtual consoles. */
} TerminalTraits;

#endif
