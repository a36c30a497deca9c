/* The plot's curve and the arrows, in glyphs. */
#ifndef GRAVITTY_OUTPUT_TEXT_OVERLAY_ANNOTATIONS_H
#define GRAVITTY_OUTPUT_TEXT_OVERLAY_ANNOTATIONS_H

#include "output/text/overlay/writing.h"
#include "view/snapshot.h"

/* For a line that runs this way, in equal units rightwards and downwards. */
uint32_t annotations_line_glyph(Alphabet alphabet, float x, float y);

/* Into cells that are blank. */
void annotations_draw_curve(const Canvas *canvas, const Plot *plot, CellBox box);

/* Among many arrows, one that would touch a taken cell is left out. `taken` has a flag for each
 * cell. */
void annotations_draw_arrows(const Canvas *canvas, Rgb color, bool *taken);

#endif
