/* Chooses the colours of a frame. A palette remembers the frame before: a colour stays with its
 * slot, and a slot keeps its colour, until the picture has changed enough to pay for a move.
 * So what stands still on the screen does not shimmer, and what is new gets colours at once. */
#ifndef GRAVITTY_OUTPUT_SIXEL_PALETTE_H
#define GRAVITTY_OUTPUT_SIXEL_PALETTE_H

#include "output/sixel/histogram.h"
#include "output/sixel/indexed_image.h"

typedef struct SixelPalette SixelPalette;

/* NULL when memory is short. */
SixelPalette *sixel_palette_create(SimdLevel simd);
void sixel_palette_destroy(SixelPalette *palette);

/* The next fit will depend on its own arguments alone. */
void sixel_palette_forget(SixelPalette *palette);

/* Fills `color_table` with up to `limit` colours, which is from 2 to MAX_COLORS. The background has
 * the first to itself. The table covers the bins of the histogram, and lasts until the next call.
 */
IndexMap sixel_palette_fit(SixelPalette *palette, const Histogram *histogram, Rgb background,
                           int limit, ColorTable *color_table);

#endif
