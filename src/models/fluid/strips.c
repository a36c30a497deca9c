#include "models/fluid/strips.h"

#include <stdlib.h>

bool strips_begin(Strips *strips, size_t count, vec2s half_size)
{
    strips->half_size = half_size;
    strips->strip_count = (uint32_t)(2.0f * half_size.x / SEARCH_REACH) + 3;
    strips->cells_per_strip =
        (uint32_t)(2.0f * half_size.y * CELLS_PER_REACH / SEARCH_REACH) + 2 * CELLS_PER_REACH + 1;
    return cell_grid_resize(&strips->grid, count,
                            (size_t)strips->strip_count * strips->cells_per_strip);
}

/* Finds the diagonals of the sorted slots from `first` to `last`, and returns how many. */
static uint32_t find_runs(const Strips *strips, size_t first, size_t last, LaneGroup *group)
{
    const CellGrid *grid = &strips->grid;
    const uint32_t *starts = grid->starts.items;
    Diagonals runs[RUNS_PER_GROUP];
    for (size_t side = 0; side < RUNS_PER_GROUP; side++) {
        runs[side] = (Diagonals){INT32_MAX, INT32_MIN};
    }
    /* Two lanes at a time: the lower bounds both their runs from below, and the upper from above.
     */
    for (size_t slot = first; slot <= last; slot += 2) {
        const size_t upper = min_size(slot + 1, last);
        const uint32_t low = grid->buckets.items[grid->order.items[slot]] - CELLS_PER_REACH;
        const uint32_t high = grid->buckets.items[grid->order.items[upper]] + CELLS_PER_REACH + 1;
        for (uint32_t side = 0; side < RUNS_PER_GROUP; side++) {
            const uint32_t shift = (side - 1) * strips->cells_per_strip;
            runs[side].begin =
                min_int(runs[side].begin, (int32_t)starts[low + shift] - (int32_t)(upper - first));
            runs[side].end =
                max_int(runs[side].end, (int32_t)starts[high + shift] - (int32_t)(slot - first));
        }
    }
    int32_t covered = INT32_MIN;
    uint32_t length = 0;
    for (size_t side = 0; side < RUNS_PER_GROUP; side++) {
        group->runs[side] = (Diagonals){max_int(runs[side].begin, covered), runs[side].end};
        covered = runs[side].end;
        length += (uint32_t)(covered - group->runs[side].begin);
    }
    group->first_cell = grid->buckets.items[grid->order.items[first]];
    group->last_cell = grid->buckets.items[grid->order.items[last]];
    group->spans = (CellRun){0};
    group->listing = LISTING_DUE;
    return length;
}

bool strips_sort(Strips *strips, size_t lanes)
{
    const size_t count = strips->grid.order.count;
    if (!LIST_RESIZE(&strips->groups, divide_up(count, lanes)) ||
        !LIST_RESERVE(&strips->roused, strips->groups.count + sizeof(uint64_t))) {
        return false;
    }
    cell_grid_sort(&strips->grid);
    size_t total = 0;
    for (size_t i = 0; i < strips->groups.count; i++) {
        LaneGroup *group = &strips->groups.items[i];
        group->first_near = (uint32_t)total;
        total += SPARE_DIAGONALS +
                 find_runs(strips, i * lanes, min_size((i + 1) * lanes, count) - 1, group);
    }
    /* The spare keeps a steady scene from growing the list again as the water moves. */
    return total <= strips->near.capacity || LIST_RESERVE(&strips->near, total + total / 2);
}

void strips_release(Strips *strips)
{
    cell_grid_release(&strips->grid);
    free(strips->groups.items);
    free(strips->near.items);
    free(strips->roused.items);
    *strips = (Strips){0};
}
