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

/* Finds the runs round the sorted slots from `first` to `last`, and returns their length. */
static uint32_t find_runs(const Strips *strips, size_t first, size_t last, LaneGroup *group)
{
    const CellGrid *grid = &strips->grid;
    group->first_cell = grid->buckets.items[grid->order.items[first]];
    group->last_cell = grid->buckets.items[grid->order.items[last]];
    group->spans = (CellRun){0};
    const uint32_t low = group->first_cell - CELLS_PER_REACH;
    const uint32_t high = group->last_cell + CELLS_PER_REACH + 1;
    uint32_t covered = 0;
    uint32_t length = 0;
    for (uint32_t side = 0; side < RUNS_PER_GROUP; side++) {
        const uint32_t shift = (side - 1) * strips->cells_per_strip;
        const uint32_t begin = grid->starts.items[low + shift];
        const CellRun run = {begin > covered ? begin : covered, grid->starts.items[high + shift]};
        group->runs[side] = run;
        covered = run.end;
        length += run.end - run.begin;
    }
    return length;
}

bool strips_sort(Strips *strips, size_t lanes)
{
    const size_t count = strips->grid.order.count;
    if (!LIST_RESIZE(&strips->groups, divide_up(count, lanes))) {
        return false;
    }
    cell_grid_sort(&strips->grid);
    size_t total = 0;
    for (size_t i = 0; i < strips->groups.count; i++) {
        LaneGroup *group = &strips->groups.items[i];
        group->first_near = (uint32_t)total;
        total += find_runs(strips, i * lanes, min_size((i + 1) * lanes, count) - 1, group);
    }
    /* The spare keeps a steady scene from growing the list again as the water moves. */
    return total <= strips->near.capacity || LIST_RESERVE(&strips->near, total + total / 2);
}

void strips_release(Strips *strips)
{
    cell_grid_release(&strips->grid);
    free(strips->groups.items);
    free(strips->near.items);
    *strips = (Strips){0};
}
