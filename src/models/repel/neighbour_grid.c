#include "models/repel/neighbour_grid.h"

#include <stdlib.h>

#include "models/repel/push_kernel.h"

typedef struct Sorting {
    NeighbourGrid *search;
    const Bodies *bodies;
} Sorting;

typedef struct Pushing {
    const NeighbourGrid *search;
    const PushKernels *kernels;
    double strength;
    Bodies *bodies;
} Pushing;

/* A group of targets ends at a gap of more buckets than this: the next is in another row. */
enum {
    WIDEST_GAP = 3
};

static void find_buckets(void *context, Chunk chunk)
{
    const Sorting *sorting = context;
    const CellGrid grid = sorting->search->grid;
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        const Vector at = vector_at(sorting->bodies->position, i);
        grid.buckets.items[i] = cell_grid_bucket(&grid, at.x, at.y, at.z);
    }
}

static void copy_places(void *context, Chunk chunk)
{
    const Sorting *sorting = context;
    const uint32_t *order = sorting->search->grid.order.items;
    for (int axis = 0; axis < 3; axis++) {
        const double *from = sorting->bodies->position[axis];
        float *to = sorting->search->places[axis].items;
        for (size_t rank = chunk.begin; rank < chunk.end; rank++) {
            to[rank] = (float)from[order[rank]];
        }
    }
}

bool neighbour_grid_sort(NeighbourGrid *search, const Bodies *bodies, Shape shape, double cutoff,
                         Pool *pool)
{
    for (int axis = 0; axis < 3; axis++) {
        if (!LIST_RESERVE(&search->places[axis], bodies->count + PUSH_GROUP)) {
            return false;
        }
    }
    if (!cell_grid_begin(&search->grid, bodies->count, shape.dimensions, cutoff)) {
        return false;
    }
    cell_grid_expect_width(&search->grid, 2.0 * shape.radius);
    search->cutoff = (float)cutoff;
    Sorting sorting = {search, bodies};
    parallel_for(pool, bodies->count, 4 * PARTICLES_PER_CHUNK, find_buckets, &sorting);
    cell_grid_sort(&search->grid);
    parallel_for(pool, bodies->count, 4 * PARTICLES_PER_CHUNK, copy_places, &sorting);
    return true;
}

static uint32_t bucket_of_rank(const CellGrid *grid, size_t rank)
{
    return grid->buckets.items[grid->order.items[rank]];
}

/* Where the targets that can share a vector with the one at `first` end. */
static size_t group_end(const CellGrid *grid, size_t first, size_t limit)
{
    const uint32_t past_widest = bucket_of_rank(grid, first) + grid->widest;
    uint32_t last = bucket_of_rank(grid, first);
    size_t end = first + 1;
    for (; end < min_size(first + PUSH_GROUP, limit); end++) {
        const uint32_t bucket = bucket_of_rank(grid, end);
        if (bucket >= past_widest || bucket - last > WIDEST_GAP) {
            break;
        }
        last = bucket;
    }
    return end;
}

static void push_chunk(void *context, Chunk chunk)
{
    const Pushing *pushing = context;
    const NeighbourGrid *search = pushing->search;
    const CellGrid *grid = &search->grid;
    const Places places = {search->places[0].items, search->places[1].items,
                           search->places[2].items};
    for (size_t first = chunk.begin, end; first < chunk.end; first = end) {
        end = group_end(grid, first, chunk.end);
        const uint32_t bucket = bucket_of_rank(grid, first);
        CellRun runs[MAX_CELL_RUNS];
        const size_t run_count =
            cell_grid_wide_runs(grid, bucket, bucket_of_rank(grid, end - 1) - bucket + 1, runs);
        Pushes pushes;
        pushing->kernels->linear(places, (CellRun){(uint32_t)first, (uint32_t)end}, runs, run_count,
                                 search->cutoff, &pushes);
        for (size_t lane = 0; lane < end - first; lane++) {
            const Vector push = {pushes.x[lane], pushes.y[lane], pushes.z[lane]};
            vector_set_at(pushing->bodies->acceleration, grid->order.items[first + lane],
                          vector_scale(push, pushing->strength));
        }
    }
}

void neighbour_grid_push(const NeighbourGrid *search, double strength, Bodies *bodies,
                         Compute compute)
{
    Pushing pushing = {search, SIMD_SELECT(push_kernels, compute.simd), strength, bodies};
    parallel_for(compute.pool, bodies->count, PARTICLES_PER_CHUNK, push_chunk, &pushing);
}

static float square_between(const NeighbourGrid *search, size_t one, size_t other)
{
    const float x = search->places[0].items[other] - search->places[0].items[one];
    const float y = search->places[1].items[other] - search->places[1].items[one];
    const float z = search->places[2].items[other] - search->places[2].items[one];
    return x * x + y * y + z * z;
}

size_t neighbour_grid_near(const NeighbourGrid *search, size_t rank, Neighbour *found, size_t room)
{
    CellRun runs[MAX_CELL_RUNS];
    const size_t run_count =
        cell_grid_runs(&search->grid, bucket_of_rank(&search->grid, rank), runs);
    const float limit = search->cutoff * search->cutoff;
    size_t count = 0;
    for (const CellRun *run = runs; run < runs + run_count; run++) {
        for (size_t other = run->begin; other < run->end && count < room; other++) {
            const float square = square_between(search, rank, other);
            found[count] = (Neighbour){search->grid.order.items[other], square};
            count += square < limit && other != rank;
        }
    }
    return count;
}

double neighbour_grid_overlap(const NeighbourGrid *search)
{
    double sum = 0.0;
    for (size_t rank = 0; rank < search->grid.order.count; rank++) {
        CellRun runs[MAX_CELL_RUNS];
        const size_t count =
            cell_grid_runs(&search->grid, bucket_of_rank(&search->grid, rank), runs);
        for (const CellRun *run = runs; run < runs + count; run++) {
            for (size_t other = run->begin; other < min_size(run->end, rank); other++) {
                const double depth =
                    max_float(search->cutoff - sqrtf(square_between(search, rank, other)), 0.0f);
                sum += depth * depth;
            }
        }
    }
    return sum;
}

void neighbour_grid_release(NeighbourGrid *search)
{
    cell_grid_release(&search->grid);
    for (int axis = 0; axis < 3; axis++) {
        free(search->places[axis].items);
    }
}
