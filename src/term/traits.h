/* What a terminal can do, as far as the probe and the table of quirks can tell. */
#ifndef GRAVITTY_TERM_TRAITS_H
#define GRAVITTY_TERM_TRAITS_H

#include <stdbool.h>

#include "base/grade.h"

typedef enum ColorDepth {
    COLOR_DEPTH_NONE,
    COLOR_DEPTH_16,
    COLOR_DEPTH_256,
    COLOR_DEPTH_TRUE,
} ColorDepth;

/* The finest block mosaics that are sure to be drawn. Each set includes those before it. */
typedef enum GlyphSet {
    GLYPHS_QUADRANTS, /* In every monospaced font that has half blocks. */
    GLYPHS_SEXTANTS,  /* Unicode 13. */
    GLYPHS_OCTANTS,   /* Unicode 16. */
} GlyphSet;

typedef struct TerminalTraits {
    ColorDepth color_depth;
    Rgb background; /* Black when it does not say. */
    bool has_palette;
    Rgb palette[CORNER_COUNT]; /* Only red to cyan. */
    bool unicode;
    GlyphSet glyphs;
    int cell_width; /* Pixels. */
    int cell_height;
    bool cell_is_exact; /* So a part of a picture can be put in its place by the cursor. */

    bool sixel;
    int sixel_registers;
    int sixel_max_width; /* Of one image; 0 when there is no limit. */
    int sixel_max_height;
    bool sixel_keeps_under;  /* Transparent pixels leave the older image showing. */
    bool sixel_through_tmux; /* It decodes each image, keeps the last few, and encodes them anew. */

    bool kitty;              /* It shows kitty's graphics. */
    bool kitty_placeholders; /* Only through tmux, as text that stands for an image. */
    bool kitty_shared_memory;
    bool linux_console; /* It is one of this machine's virtual consoles. */
} TerminalTraits;

#endif
