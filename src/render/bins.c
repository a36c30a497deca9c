#include "render/bins.h"

#include <stdlib.h>
#include <string.h>

/* Each slice of the boxes has its own cursor in each tile, so threads can share the work. */
enum {
    MAX_SLICES = 16,
    SMALLEST_SLICE = 2048,
};

typedef struct Deal {
    const Box *boxes;
    size_t *cursors;
    size_t tiles;
    size_t columns;
    uint32_t *items; /* NULL while counting. */
} Deal;

/* Moves each tile's cursor on by one for each box that touches it. */
static void deal_slice(void *context, Chunk chunk)
{
    const Deal deal = *(const Deal *)context;
    size_t *cursors = deal.cursors + chunk.index * deal.tiles;
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        const Box box = deal.boxes[i];
        if (box_is_empty(box)) {
            continue;
        }
        const size_t last_row = (size_t)(box.bottom - 1) / TILE_HEIGHT;
        const size_t last_column = (size_t)(box.right - 1) / TILE_WIDTH;
        for (size_t row = (size_t)box.top / TILE_HEIGHT; row <= last_row; row++) {
            for (size_t column = (size_t)box.left / TILE_WIDTH; column <= last_column; column++) {
                const size_t slot = cursors[row * deal.columns + column]++;
                if (deal.items) {
                    deal.items[slot] = (uint32_t)i;
                }
            }
        }
    }
}

bool bins_sort(Bins *bins, const Frame *frame)
{
    const size_t count = bins->boxes.count;
    bins->ends = NULL;
    if (count == 0) {
        return true;
    }
    const size_t tiles = tile_count(frame);
    const size_t slice_size = max_size(divide_up(count, MAX_SLICES), SMALLEST_SLICE);
    const size_t slices = divide_up(count, slice_size);
    if (!LIST_RESERVE(&bins->cursors, slices * tiles)) {
        return false;
    }
    size_t *cursors = memset(bins->cursors.items, 0, slices * tiles * sizeof(size_t));
    Deal deal = {bins->boxes.items, cursors, tiles, tile_columns(frame), NULL};
    parallel_for(frame->compute.pool, count, slice_size, deal_slice, &deal);

    size_t total = 0;
    for (size_t tile = 0; tile < tiles; tile++) {
        for (size_t slice = 0; slice < slices; slice++) {
            const size_t share = cursors[slice * tiles + tile];
            cursors[slice * tiles + tile] = total;
            total += share;
        }
    }
    /* The spare keeps a steady scene from growing the list again as things move. */
    if (total >= bins->items.capacity && !LIST_RESERVE(&bins->items, total + total / 4 + 1)) {
        return false;
    }
    deal.items = bins->items.items;
    parallel_for(frame->compute.pool, count, slice_size, deal_slice, &deal);
    bins->ends = cursors + (slices - 1) * tiles;
    return true;
}

Bin bins_of_tile(const Bins *bins, const Tile *tile)
{
    if (!bins->ends) {
        return (Bin){0};
    }
    const size_t start = tile->index ? bins->ends[tile->index - 1] : 0;
    return (Bin){bins->items.items + start, bins->ends[tile->index] - start};
}

void bins_release(Bins *bins)
{
    free(bins->boxes.items);
    free(bins->cursors.items);
    free(bins->items.items);
}
