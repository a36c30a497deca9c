/* Compresses an image as one zlib stream. Strips are deflated in parallel, each on its own, so the
 * bytes do not depend on the number of threads. */
#ifndef GRAVITTY_OUTPUT_DEFLATE_DEFLATER_H
#define GRAVITTY_OUTPUT_DEFLATE_DEFLATER_H

#include "base/buffer.h"
#include "base/compute.h"
#include "render/image.h"

typedef struct Deflater Deflater;

typedef enum PixelLayout {
    LAYOUT_RGB,
    LAYOUT_PNG_RGBA, /* Each row is led by its filter's type. */
} PixelLayout;

/* NULL when memory is short. */
Deflater *deflater_create(Compute compute);
void deflater_destroy(Deflater *deflater);

/* Appends to `packed`. False when memory is short. */
bool deflater_compress(Deflater *deflater, const Image *image, PixelLayout layout, Buffer *packed);

#endif
