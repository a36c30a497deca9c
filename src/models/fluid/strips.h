/* The neighbour search: a cell grid of vertical strips, each divided into short cells. In sorted
 * order a particle's neighbours lie in three runs: one in its own strip and one on each side. The
 * next particle's runs are about one slot further on. So a group of particles in a row meets all
 * its neighbours on a few diagonals, each of which pairs it, lane by lane, with another such row.
 *
 * The search radius exceeds the kernel's, like a Verlet list's skin, so one sort lasts until some
 * particle has moved by STALE_DISTANCE. All zeros is empty. */
#ifndef GRAVITTY_MODELS_FLUID_STRIPS_H
#define GRAVITTY_MODELS_FLUID_STRIPS_H

#include "models/fluid/rules.h"
#include "physics/cell_grid.h"

#define SEARCH_REACH 1.5f
#define STALE_DISTANCE (0.5f * (SEARCH_REACH - 1.0f))

/* Most water moves far less than that between two sorts, and keeps its list of diagonals. */
#define CALM_DISTANCE 0.025f

enum {
    CELLS_PER_REACH = 6,
    RUNS_PER_GROUP = 3,
    SPARE_DIAGONALS = 4, /* A group's list is written this many at a time. */
};

/* A diagonal goes by the slot that meets lane 0, which may be a little outside the particles. */
typedef struct Diagonals {
    int32_t begin;
    int32_t end;
} Diagonals;

typedef enum Listing {
    LISTING_DUE,   /* The particles are just where they were sorted. */
    LISTING_KEPT,  /* Its list was made then, and lasts until any near it are roused. */
    LISTING_FRESH, /* Its list is made at every step. */
} Listing;

/* As many particles in a row as a vector has lanes. */
typedef struct LaneGroup {
    Diagonals runs[RUNS_PER_GROUP]; /* Rising, and apart. */
    uint32_t first_near;            /* Its place in `near`, where there is room for all its runs. */
    uint32_t near_count;
    uint32_t first_cell, last_cell; /* Of its particles. */
    CellRun spans;                  /* Among these are all the barriers' spans that meet it. */
    Listing listing;
    bool by_wall; /* In this step, it may feel the tank or an obstacle. */
    bool mixed;   /* There is more than plain water near it. */
} LaneGroup;

typedef struct Strips {
    CellGrid grid;
    vec2s half_size;
    uint32_t strip_count; /* Both count an empty margin at each end. */
    uint32_t cells_per_strip;
    LIST_OF(LaneGroup) groups;
    LIST_OF(uint8_t) roused; /* By group: whether a particle has moved more than CALM_DISTANCE. */
    LIST_OF(int32_t) near;   /* For each group, the diagonals that hold a pair within the kernel. */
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
