/* Packs an image's RGB bytes as one zlib stream. Strips are deflated in parallel, each on its own,
 * so the bytes do not depend on the number of threads. */
#ifndef GRAVITTY_OUTPUT_PACKER_H
#define GRAVITTY_OUTPUT_PACKER_H

#include "base/buffer.h"
#include "base/compute.h"
#include "render/image.h"

typedef struct Packer Packer;

/* NULL when memory is short. */
Packer *packer_create(Compute compute);
void packer_destroy(Packer *packer);

/* Replaces `packed`. False when memory is short. */
bool packer_pack(Packer *packer, const Image *image, Buffer *packed);

#endif
