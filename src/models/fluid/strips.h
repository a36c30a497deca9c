/* The neighbour search: a cell grid of vertical strips, each divided into short cells. In sorted
 * order, the neighbours of a few consecutive particles lie in three runs: one in their own strip
 * and one on each side. The search radius exceeds the kernel's, like a Verlet list's skin, so one
 * sort lasts until some particle has moved by STALE_DISTANCE. All zeros is empty. */
#ifndef GRAVITTY_MODELS_FLUID_STRIPS_H
#define GRAVITTY_MODELS_FLUID_STRIPS_H

#include "models/fluid/rules.h"
#include "physics/cell_grid.h"

#define SEARCH_REACH 1.5f
#define STALE_DISTANCE (0.5f * (SEARCH_REACH - 1.0f))

enum {
    CELLS_PER_REACH = 2,
    RUNS_PER_GROUP = 3,
};

/* As many particles in a row as a vector has lanes. */
typedef struct LaneGroup {
    CellRun runs[RUNS_PER_GROUP]; /* Rising, and apart. */
    uint32_t first_near;          /* Its place in `near`, where there is room for all its runs. */
    uint32_t near_count;
    uint32_t first_cell, last_cell; /* Of its particles. */
    CellRun spans;                  /* Among these are all the barriers' spans that meet it. */
    bool mixed;                     /* There is more than plain water near it. */
} LaneGroup;

typedef struct Strips {
    CellGrid grid;
    vec2s half_size;
    uint32_t strip_count; /* Both count an empty margin at each end. */
    uint32_t cells_per_strip;
    LIST_OF(LaneGroup) groups;
    IndexList near; /* For each group, the slots within the kernel of one of its particles. */
} Strips;

/* Then fill grid.buckets with strips_bucket, and sort. Both are false when memory is short. */
bool strips_begin(Strips *strips, size_t count, vec2s half_size);
bool strips_sort(Strips *strips, size_t lanes);

void strips_release(Strips *strips);

/* A place outside the tank counts as the nearest inside. */
static inline uint32_t strips_column(const Strips *strips, float x)
{
    const float across = (x + strips->half_size.x) * (1.0f / SEARCH_REACH);
    return 1 + (uint32_t)(int32_t)clamp_float(across, 0.0f, (float)(strips->strip_count - 3));
}

/* Where a strip begins. */
static inline float strips_left(const Strips *strips, uint32_t column)
{
    return ((float)column - 1.0f) * SEARCH_REACH - strips->half_size.x;
}

static inline uint32_t strips_row(const Strips *strips, float y)
{
    const float up = (y + strips->half_size.y) * (CELLS_PER_REACH / SEARCH_REACH);
    const uint32_t last = strips->cells_per_strip - 2 * CELLS_PER_REACH - 1;
    return CELLS_PER_REACH + (uint32_t)(int32_t)clamp_float(up, 0.0f, (float)last);
}

static inline uint32_t strips_bucket(const Strips *strips, float x, float y)
{
    return strips_column(strips, x) * strips->cells_per_strip + strips_row(strips, y);
}

/* The slots in a strip that lay between two heights when they were sorted, and a few more. */
static inline CellRun strips_run(const Strips *strips, uint32_t column, float low, float high)
{
    const uint32_t *starts = strips->grid.starts.items + column * strips->cells_per_strip;
    return (CellRun){starts[strips_row(strips, low)], starts[strips_row(strips, high) + 1]};
}

#endif
