/* Small bodies as glyphs, over the painted cells, and the glyphs that stand for species. */
#ifndef GRAVITTY_OUTPUT_TEXT_MARKS_H
#define GRAVITTY_OUTPUT_TEXT_MARKS_H

#include "output/text/canvas.h"

/* The image's marks. If it has species and no colour, the larger bodies take their glyphs too. */
void marks_draw(const Canvas *canvas);

/* For a species from 1 to MAX_SPECIES. */
uint32_t marks_species_glyph(const Canvas *canvas, int species);

#endif
