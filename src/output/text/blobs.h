/* The connected pieces of an image's bodies. Pixels connect when they share a side and a layer. */
#ifndef GRAVITTY_OUTPUT_TEXT_BLOBS_H
#define GRAVITTY_OUTPUT_TEXT_BLOBS_H

#include "base/memory.h"
#include "render/image.h"

/* Pixels [left, right) of rows [top, bottom). */
typedef struct PixelBox {
    int left, top, right, bottom;
} PixelBox;

/* Pixels [left, right) of row y. */
typedef struct BlobRun {
    int left, right, y;
    Layer layer;
    size_t first; /* The earliest run of its blob. */
    PixelBox box; /* These two are the whole blob's, and are kept in its first run. */
    int pixels;
    bool stamped; /* For the caller's use; false at first. */
} BlobRun;

typedef LIST_OF(BlobRun) BlobRunList;

/* Replaces `runs` with the image's, in reading order. False when memory is short. */
bool blobs_trace(const Image *image, BlobRunList *runs);

#endif
