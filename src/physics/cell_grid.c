#include "physics/cell_grid.h"

#include <stdlib.h>
#include <string.h>

/* Strides as shares of the table: the golden ratio and the root of two, less one. Multiples of
 * these spread most evenly, so rows of cells seldom share buckets, whatever shape the points make.
 */
#define ROW_STRIDE_SHARE 0.6180339887
#define LAYER_STRIDE_SHARE 0.4142135624

/* The nine rows round a cell then start at least 3% of the table apart, less the strides'
 * rounding. A row takes up no more than a 64th of it, so no point is found twice. */
enum {
    MIN_BUCKETS = 256,
    ROWS_IN_TABLE = 64,
};

bool cell_grid_begin(CellGrid *grid, size_t count, size_t dimensions, double cell_size)
{
    uint32_t buckets = MIN_BUCKETS;
    while (buckets < 2 * count) {
        buckets *= 2;
    }
    grid->cells_per_unit = 1.0 / cell_size;
    grid->bucket_mask = buckets - 1;
    grid->widest = buckets / ROWS_IN_TABLE - 2;
    /* Odd, so that a line of cells along any axis visits every bucket. */
    grid->row_stride = (uint32_t)(buckets * ROW_STRIDE_SHARE) | 1U;
    grid->layer_stride = dimensions == 3 ? (uint32_t)(buckets * LAYER_STRIDE_SHARE) | 1U : 0;
    return cell_grid_resize(grid, count, buckets);
}

bool cell_grid_resize(CellGrid *grid, size_t count, size_t buckets)
{
    return LIST_RESIZE(&grid->buckets, count) && LIST_RESIZE(&grid->order, count) &&
           LIST_RESIZE(&grid->starts, buckets + 1);
}

void cell_grid_expect_width(CellGrid *grid, double width)
{
    const double across = clamp_double(width * grid->cells_per_unit + 3.0, 4.0, UINT16_MAX);
    const uint64_t row = (uint64_t)across;
    const uint64_t layer = grid->layer_stride ? row * row : 0;
    /* The rows round a cell must not wrap round the table on to each other. */
    if (3 * max_size(row, layer) <= grid->bucket_mask) {
        grid->row_stride = (uint32_t)row;
        grid->layer_stride = (uint32_t)layer;
        grid->widest = (uint32_t)row - 2;
    }
}

/* A counting sort. Each bucket is filled from its end, which leaves `starts` at its beginning. */
void cell_grid_sort(CellGrid *grid)
{
    const uint32_t *buckets = grid->buckets.items;
    uint32_t *starts = grid->starts.items;
    memset(starts, 0, grid->starts.count * sizeof *starts);
    for (size_t point = 0; point < grid->buckets.count; point++) {
        starts[buckets[point]]++;
    }
    for (size_t bucket = 1; bucket < grid->starts.count; bucket++) {
        starts[bucket] += starts[bucket - 1];
    }
    for (size_t point = grid->buckets.count; point-- > 0;) {
        grid->order.items[--starts[buckets[point]]] = (uint32_t)point;
    }
}

/* Writes the run of buckets [first, end), and returns 1 if it is worth keeping. */
static size_t put_run(const CellGrid *grid, uint32_t first, uint32_t end, CellRun *run)
{
    *run = (CellRun){grid->starts.items[first], grid->starts.items[end]};
    return run->begin < run->end;
}

size_t cell_grid_runs(const CellGrid *grid, uint32_t bucket, CellRun runs[MAX_CELL_RUNS])
{
    return cell_grid_wide_runs(grid, bucket, 1, runs);
}

size_t cell_grid_wide_runs(const CellGrid *grid, uint32_t bucket, uint32_t width,
                           CellRun runs[MAX_CELL_RUNS])
{
    const uint32_t table_end = grid->bucket_mask + 1;
    const uint32_t layers = grid->layer_stride ? 3 : 1;
    const uint32_t corner = bucket - 1 - grid->row_stride - grid->layer_stride;
    size_t count = 0;
    for (uint32_t layer = 0; layer < layers; layer++) {
        for (uint32_t row = 0; row < 3; row++) {
            const uint32_t first =
                (corner + row * grid->row_stride + layer * grid->layer_stride) & grid->bucket_mask;
            uint32_t end = first + width + 2;
            if (end > table_end) {
                count += put_run(grid, 0, end - table_end, &runs[count]);
                end = table_end;
            }
            count += put_run(grid, first, end, &runs[count]);
        }
    }
    return count;
}

void cell_grid_release(CellGrid *grid)
{
    free(grid->buckets.items);
    free(grid->order.items);
    free(grid->starts.items);
    *grid = (CellGrid){0};
}
