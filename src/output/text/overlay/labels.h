/* The legend, the annotations and the image's labels, as real text over the painted cells. */
#ifndef GRAVITTY_OUTPUT_TEXT_OVERLAY_LABELS_H
#define GRAVITTY_OUTPUT_TEXT_OVERLAY_LABELS_H

#include "output/text/canvas.h"
#include "view/snapshot.h"

/* Writes each label where it covers no body and touches no earlier label, or not at all.
 * Characters that are not surely one column wide become '?', and without `unicode` so do all that
 * are not ASCII. `taken` is scratch, an item for each cell. */
void labels_write(const Canvas *canvas, const Snapshot *snapshot, bool *taken);

/* Where the legend and the timeline lie in a grid of this size. */
Hotspots labels_hotspots(const Image *image, const Snapshot *snapshot, int columns, int rows);

#endif
