/* Compresses an image's RGB bytes as one zlib stream. Strips are deflated in parallel, each on its
 * own, so the bytes do not depend on the number of threads. */
#ifndef GRAVITTY_OUTPUT_KITTY_DEFLATER_H
#define GRAVITTY_OUTPUT_KITTY_DEFLATER_H

#include "base/buffer.h"
#include "base/compute.h"
#include "render/image.h"

typedef struct Deflater Deflater;

/* NULL when memory is short. */
Deflater *deflater_create(Compute compute);
void deflater_destroy(Deflater *deflater);

/* Replaces `packed`. False when memory is short. */
bool deflater_compress(Deflater *deflater, const Image *image, Buffer *packed);

#endif
