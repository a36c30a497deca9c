/* The neighbour grid: a cell list. Points are sorted by cell, so all those within one cell width of
 * a position lie in a few contiguous runs.
 *
 * Space is unbounded. Cells are hashed into a table of about two buckets per point, which takes at
 * most 24 bytes per point however far apart they are. A bucket may therefore hold distant cells:
 * runs hold every neighbour exactly once, plus some distant points, so test the distance.
 *
 *     cell_grid_begin(&grid, count, dimensions, range);
 *     grid.buckets.items[i] = cell_grid_bucket(&grid, x[i], y[i], z[i]);   for each point
 *     cell_grid_sort(&grid);
 *     cell_grid_runs(&grid, bucket, runs);                                 for each query
 *
 * Points of one bucket are adjacent in `order` and share their runs, so a caller that copies its
 * arrays into that order can run SIMD over them. Any number of threads may fill `buckets`, and
 * query. All zeros is an empty grid, and its memory is reused. */
#ifndef GRAVITTY_PHYSICS_CELL_GRID_H
#define GRAVITTY_PHYSICS_CELL_GRID_H

#include <stdint.h>

#include "base/memory.h"
#include "base/scalar.h"

typedef LIST_OF(uint32_t) IndexList;

typedef struct CellGrid {
    IndexList buckets; /* By point: the caller fills it. */
    IndexList order;   /* The points by bucket, and by index within one. */
    IndexList starts;  /* By bucket: where it begins in `order`. One more marks the end. */
    double cells_per_unit;
    uint32_t bucket_mask;
    uint32_t row_stride;   /* Buckets from a cell to the next in y; the next in x is adjacent. */
    uint32_t layer_stride; /* The same in z; 0 in two dimensions. */
    uint32_t widest;       /* For cell_grid_wide_runs. */
} CellGrid;

/* Places [begin, end) in `order`. */
typedef struct CellRun {
    uint32_t begin;
    uint32_t end;
} CellRun;

/* Nine rows of three cells, of which one may wrap round the end of the table. */
enum {
    MAX_CELL_RUNS = 10
};

/* Fails when memory is short. `cell_size` is positive. */
bool cell_grid_begin(CellGrid *grid, size_t count, size_t dimensions, double cell_size);

/* Instead, for a caller with a bounded space that numbers its own buckets and only sorts. */
bool cell_grid_resize(CellGrid *grid, size_t count, size_t buckets);

/* Optional, right after cell_grid_begin: nearly all the points lie in a square or cube this wide.
 * Cells are then laid out in order, so runs hold fewer distant points and lie closer in memory.
 * Points outside it are still found. */
void cell_grid_expect_width(CellGrid *grid, double width);

/* The low bits of the number of the cell that holds `coordinate`, even if that is not finite. */
static inline uint32_t cell_grid_coordinate(const CellGrid *grid, double coordinate)
{
    const double cells = clamp_double(coordinate * grid->cells_per_unit, -0x1p62, 0x1p62);
    const int64_t whole = (int64_t)cells;
    return (uint32_t)(whole - (cells < (double)whole));
}

static inline uint32_t cell_grid_bucket(const CellGrid *grid, double x, double y, double z)
{
    return (cell_grid_coordinate(grid, x) + cell_grid_coordinate(grid, y) * grid->row_stride +
            cell_grid_coordinate(grid, z) * grid->layer_stride) &
           grid->bucket_mask;
}

void cell_grid_sort(CellGrid *grid);

/* The runs that hold a bucket's cells and all that touch them. Returns how many; none is empty. */
size_t cell_grid_runs(const CellGrid *grid, uint32_t bucket, CellRun runs[MAX_CELL_RUNS]);

/* The same for `width` buckets in a row, so that their points can share a vector. The width is
 * from 1 to grid->widest. */
size_t cell_grid_wide_runs(const CellGrid *grid, uint32_t bucket, uint32_t width,
                           CellRun runs[MAX_CELL_RUNS]);

void cell_grid_release(CellGrid *grid);

#endif
