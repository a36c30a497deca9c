/* The two encoders. Each appends what lies between a sixel image's parameters and its terminator:
 * the "q", then the size, colours and pixels of a tile. They return false when memory is short. */
#ifndef GRAVITTY_OUTPUT_SIXEL_ENCODER_H
#define GRAVITTY_OUTPUT_SIXEL_ENCODER_H

#include "base/buffer.h"
#include "base/compute.h"
#include "output/sixel/indexed_image.h"

typedef struct LiveEncoder LiveEncoder;

/* Only the registers in use are defined, unless it must leave `no_gaps`: tmux fills those with
 * definitions that make xterm drop the image. NULL when memory is short. */
LiveEncoder *live_encoder_create(Compute compute, bool no_gaps);
void live_encoder_destroy(LiveEncoder *encoder);
bool live_encoder_write(LiveEncoder *encoder, const IndexedImage *picture, SixelTile tile,
                        Buffer *bytes);

/* `scratch` is the caller's to keep from call to call, and to release. */
bool library_encoder_write(Buffer *scratch, const IndexedImage *picture, SixelTile tile,
                           Buffer *bytes);

#endif
