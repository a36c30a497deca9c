/* The colours that a terminal has, and which of them stands for any other. Once made, a palette
 * may be read by any number of threads. */
#ifndef GRAVITTY_OUTPUT_TEXT_PALETTE_H
#define GRAVITTY_OUTPUT_TEXT_PALETTE_H

#include "term/cells.h"
#include "term/traits.h"

enum {
    PALETTE_DROPPED_BITS = 3,
    PALETTE_STEPS = 256 >> PALETTE_DROPPED_BITS,
};

typedef struct TextPalette {
    ColorDepth depth;
    uint8_t index_of[PALETTE_STEPS][PALETTE_STEPS][PALETTE_STEPS]; /* By red, green and blue. */
} TextPalette;

void text_palette_init(TextPalette *palette, ColorDepth depth);

/* What a colour looks like; not for CELL_COLOR_DEFAULT. */
Rgb text_palette_rgb(const TextPalette *palette, CellColor color);

/* Gives up lightness before hue, which plain nearest-colour mapping does not. */
static inline CellColor text_palette_color(const TextPalette *palette, Rgb color)
{
    if (palette->depth == COLOR_DEPTH_NONE) {
        return CELL_COLOR_DEFAULT;
    }
    if (palette->depth == COLOR_DEPTH_TRUE) {
        return color.red << 16 | color.green << 8 | color.blue;
    }
    return palette->index_of[color.red >> PALETTE_DROPPED_BITS][color.green >> PALETTE_DROPPED_BITS]
                            [color.blue >> PALETTE_DROPPED_BITS];
}

/* For a whole background, where a dark tint would be a glaring blue if it kept its hue. */
CellColor text_palette_nearest(const TextPalette *palette, Rgb color);

#endif
