/* The readout with its marks on the bodies, the axes and the timeline, in glyphs. */
#ifndef GRAVITTY_OUTPUT_TEXT_OVERLAY_AIDS_H
#define GRAVITTY_OUTPUT_TEXT_OVERLAY_AIDS_H

#include "output/text/canvas.h"
#include "view/snapshot.h"

/* The columns of the timeline's bar, which begins in the second column of the last row; or 0. */
int aids_bar_columns(const Timeline *timeline, int columns, int rows);

/* The marks on the bodies, which go under every panel. */
void aids_write_pins(const Canvas *canvas, bool *taken);

void aids_write_panels(const Canvas *canvas, const Annotations *annotations, bool *taken);

#endif
