/* The halo round what glows. Tiles feed their glow to a small image; that is blurred through a
 * chain of halved ones; and each tile takes its piece of the result. All zeros is ready to use. */
#ifndef GRAVITTY_RENDER_BLOOM_H
#define GRAVITTY_RENDER_BLOOM_H

#include <stdatomic.h>

#include "render/tile.h"

enum {
    MAX_BLOOM_LEVELS = 10,
    HALO_ROWS = TILE_HEIGHT + 2,
};

/* Red, green, blue and a spare. */
typedef float BloomCell __attribute__((vector_size(16)));

typedef struct BloomLevel {
    BloomCell *cells; /* The first one; a black border lies round them. */
    int width;
    int height;
    ptrdiff_t stride;
    float weight; /* Its share of the halo. */
} BloomLevel;

typedef struct Bloom {
    LIST_OF(BloomCell) cells;
    BloomLevel levels[MAX_BLOOM_LEVELS];
    int level_count;
    int cell_width; /* In pixels, at the first level. */
    int cell_height;
    atomic_bool fed;
} Bloom;

/* One tile's halo as sRGB from 0 to 1: a row of pixels through each row of cells, starting with
 * the one above the tile. */
typedef struct Halo {
    float red[HALO_ROWS * TILE_WIDTH];
    float green[HALO_ROWS * TILE_WIDTH];
    float blue[HALO_ROWS * TILE_WIDTH];
    float rows_per_pixel;
} Halo;

/* False when memory is short. */
bool bloom_begin(Bloom *bloom, const Frame *frame);

/* Call it for every tile, from any thread. */
void bloom_feed(Bloom *bloom, const Tile *tile);

/* Returns whether anything glows. */
bool bloom_spread(Bloom *bloom, Pool *pool);

/* Returns whether any halo falls on the tile with this box. */
bool bloom_halo(const Bloom *bloom, Box box, Halo *halo);

void bloom_release(Bloom *bloom);

#endif
