/* Cells as bytes for a terminal. Each function leaves the terminal's colours at their defaults. */
#ifndef GRAVITTY_OUTPUT_TEXT_ESCAPES_H
#define GRAVITTY_OUTPUT_TEXT_ESCAPES_H

#include "base/buffer.h"
#include "term/cells.h"
#include "term/traits.h"

/* Lines of text at the cursor, with no escapes but colours. */
void escapes_write_lines(const TextGrid *grid, ColorDepth depth, Buffer *bytes);

/* A whole frame from the top left, over whatever was there. */
void escapes_write_screen(const TextGrid *grid, ColorDepth depth, Buffer *bytes);

/* What it takes to bring a screen that holds `shown` near to `grid`. In true colour, a cell whose
 * channels are all within `tolerance` is left alone, so errors cannot build up. Updates `shown`, in
 * which a glyph of 0 means "unknown". The screen never scrolls. */
void escapes_write_changes(const TextGrid *grid, TextCell *shown, ColorDepth depth, int tolerance,
                           Buffer *bytes);

#endif
