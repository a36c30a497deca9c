#include "render/bins.h"

#include <stdlib.h>
#include <string.h>

/* Moves each tile's cursor on by one for each box that touches it, and lists the box there if
 * there are `items`. */
static inline void deal(const Bins *bins, size_t columns, size_t *cursors, uint32_t *items)
{
    for (size_t i = 0; i < bins->boxes.count; i++) {
        const Box box = bins->boxes.items[i];
        if (box_is_empty(box)) {
            continue;
        }
        const size_t last_row = (size_t)(box.bottom - 1) / TILE_HEIGHT;
        const size_t last_column = (size_t)(box.right - 1) / TILE_WIDTH;
        for (size_t row = (size_t)box.top / TILE_HEIGHT; row <= last_row; row++) {
            for (size_t column = (size_t)box.left / TILE_WIDTH; column <= last_column; column++) {
                const size_t slot = cursors[row * columns + column]++;
                if (items) {
                    items[slot] = (uint32_t)i;
                }
            }
        }
    }
}

bool bins_sort(Bins *bins, const Frame *frame)
{
    const size_t tiles = tile_count(frame);
    if (!LIST_RESIZE(&bins->ends, tiles)) {
        return false;
    }
    size_t *cursors = memset(bins->ends.items, 0, tiles * sizeof(size_t));
    deal(bins, tile_columns(frame), cursors, NULL);

    size_t total = 0;
    for (size_t tile = 0; tile < tiles; tile++) {
        const size_t count = cursors[tile];
        cursors[tile] = total;
        total += count;
    }
    /* The spare keeps a steady scene from growing the list again as things move. */
    if (total >= bins->items.capacity && !LIST_RESERVE(&bins->items, total + total / 4 + 1)) {
        return false;
    }
    deal(bins, tile_columns(frame), cursors, bins->items.items);
    return true;
}

Bin bins_of_tile(const Bins *bins, const Tile *tile)
{
    const size_t start = tile->index ? bins->ends.items[tile->index - 1] : 0;
    return (Bin){bins->items.items + start, bins->ends.items[tile->index] - start};
}

void bins_release(Bins *bins)
{
    free(bins->boxes.items);
    free(bins->ends.items);
    free(bins->items.items);
}
