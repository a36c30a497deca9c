/* Bodies too small to draw by their outline. Cut up along the cells' borders, one would change its
 * glyphs with each move; so each is found whole, and stamped where its middle lies. */
#ifndef GRAVITTY_OUTPUT_TEXT_STAMPS_H
#define GRAVITTY_OUTPUT_TEXT_STAMPS_H

#include "output/text/blobs.h"
#include "output/text/canvas.h"

/* All zeros to begin with; it keeps its room from frame to frame. */
struct Stamps {
    LIST_OF(uint8_t) layers; /* The image's, plus LAYER_COUNT on a body and its soft rim. */
    BlobRunList runs;
    LIST_OF(struct SmallBody) found;
};

/* False when memory is short. */
bool stamps_find(Stamps *stamps, const Canvas *canvas);

/* Over the painted cells, and the small over the large. */
void stamps_draw(const Stamps *stamps, const Canvas *canvas);

void stamps_release(Stamps *stamps);

#endif
