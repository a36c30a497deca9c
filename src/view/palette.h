/* Colours for bodies that have none of their own. Making one is slow; reading it is not. */
#ifndef GRAVITTY_VIEW_PALETTE_H
#define GRAVITTY_VIEW_PALETTE_H

#include <stddef.h>

#include "base/color.h"

enum {
    PALETTE_COLORS = 89 /* A Fibonacci number, so that golden steps visit every hue. */
};

typedef struct Palette {
    LinearRgb hues[PALETTE_COLORS];
    LinearRgb ramp[PALETTE_COLORS];
} Palette;

void palette_fill(Palette *palette);

/* Colours in turn, each far in hue from the few before it. */
LinearRgb palette_distinct(const Palette *palette, size_t turn);

/* From cool at 0 to hot at 1, and bright enough to see at both ends. */
LinearRgb palette_ramp(const Palette *palette, double amount);

#endif
