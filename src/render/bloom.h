/* Bloom: the halo round glowing objects. All zeros is ready to use. After spreading, its blur holds
 * sRGB from 0 to 1. */
#ifndef GRAVITTY_RENDER_BLOOM_H
#define GRAVITTY_RENDER_BLOOM_H

#include <stdatomic.h>

#include "render/blur.h"

typedef struct Bloom {
    Blur blur;
    atomic_bool fed;
} Bloom;

/* False when memory is short. */
bool bloom_begin(Bloom *bloom, const Frame *frame);

/* Call it for every tile, from any thread. */
void bloom_feed(Bloom *bloom, const Tile *tile);

/* Returns whether anything glows. */
bool bloom_spread(Bloom *bloom, Pool *pool);

#endif
