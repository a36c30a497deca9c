/* Tile binning: the items that overlap each tile. All zeros is empty; memory is reused. */
#ifndef GRAVITTY_RENDER_BINS_H
#define GRAVITTY_RENDER_BINS_H

#include "render/tile.h"

typedef struct Bins {
    LIST_OF(Box) boxes; /* The owner fills in one for each item; an empty one hides it. */
    LIST_OF(size_t) cursors;
    const size_t *ends; /* Of each tile's items; NULL when there are no boxes. */
    LIST_OF(uint32_t) items;
} Bins;

/* Indices into `boxes`, in rising order. */
typedef struct Bin {
    const uint32_t *items;
    size_t count;
} Bin;

/* Sorts the boxes into tiles, on the pool. False when memory is short. */
bool bins_sort(Bins *bins, const Frame *frame);

Bin bins_of_tile(const Bins *bins, const Tile *tile);

void bins_release(Bins *bins);

#endif
