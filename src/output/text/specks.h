/* Bodies too small to draw by their outline. Cut up along the cells' borders, one would change its
 * glyphs with each move; so each is found whole, and stamped where its middle lies. */
#ifndef GRAVITTY_OUTPUT_TEXT_SPECKS_H
#define GRAVITTY_OUTPUT_TEXT_SPECKS_H

#include "output/text/blobs.h"
#include "output/text/canvas.h"

/* All zeros to begin with; it keeps its room from frame to frame. */
struct Specks {
    LIST_OF(uint8_t) layers; /* The image's, plus LAYER_COUNT on a speck and its soft rim. */
    BlobRunList runs;
    LIST_OF(struct Speck) found;
};

/* False when memory is short. */
bool specks_find(Specks *specks, const Canvas *canvas);

/* Over the painted cells, and the small over the large. */
void specks_stamp(const Specks *specks, const Canvas *canvas);

void specks_release(Specks *specks);

#endif
