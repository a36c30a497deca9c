/* Chooses the colours of a frame. A palette remembers the frame before: a colour stays with its
 * swatch, and a swatch keeps its colour, until the picture has changed enough to pay for a move.
 * So what stands still on the screen does not shimmer, and what is new gets colours at once. */
#ifndef GRAVITTY_OUTPUT_SIXEL_PALETTE_H
#define GRAVITTY_OUTPUT_SIXEL_PALETTE_H

#include "output/sixel/census.h"
#include "output/sixel/picture.h"

typedef struct SixelPalette SixelPalette;

/* NULL when memory is short. */
SixelPalette *sixel_palette_create(SimdLevel simd);
void sixel_palette_destroy(SixelPalette *palette);

/* The next fit will depend on its own arguments alone. */
void sixel_palette_forget(SixelPalette *palette);

/* Fills `inks` with up to `limit` colours, which is from 2 to MAX_INKS. The background has the
 * first to itself. The table covers the bins of the census, and lasts until the next call. */
InkTable sixel_palette_fit(SixelPalette *palette, const Census *census, Rgb background, int limit,
                           Inks *inks);

#endif
