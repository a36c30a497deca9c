#include "physics/overlaps.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "physics/overlaps_kernel.h"

enum {
    FEW_BODIES = 1000, /* Up to here, trying every pair is quicker than sorting. */
    BODIES_PER_CHUNK = 1024,
};

/* The span of radii in one class. A cell holds about the square or cube of this many bodies. */
#define CLASS_RATIO 3.0

typedef struct Search {
    Overlaps *overlaps;
    const OverlapKernels *kernels;
    SphereColumns columns;
    atomic_size_t found;
    atomic_bool short_of_memory;
} Search;

static uint32_t bucket_of(const CellGrid *grid, Vector at)
{
    return cell_grid_bucket(grid, at.x, at.y, at.z);
}

/* Puts the bodies from class->first on, as many as there are `members`, in the order of its grid.
 */
static bool sort_class(Overlaps *overlaps, SizeClass *class, const Bodies *bodies,
                       size_t dimensions)
{
    const IndexList *members = &overlaps->members;
    if (!cell_grid_begin(&class->grid, members->count, dimensions, 2.0 * class->largest)) {
        return false;
    }
    for (size_t i = 0; i < members->count; i++) {
        class->grid.buckets.items[i] =
            bucket_of(&class->grid, vector_at(bodies->position, members->items[i]));
    }
    cell_grid_sort(&class->grid);
    for (size_t i = 0; i < members->count; i++) {
        overlaps->order.items[overlaps->order.count++] = members->items[class->grid.order.items[i]];
    }
    return true;
}

/* Bodies with no radius join no class, and come last: nobody looks for them. */
static bool sort_into_classes(Overlaps *overlaps, const Bodies *bodies, size_t dimensions)
{
    double largest = 0.0;
    for (size_t i = 0; i < bodies->count; i++) {
        largest = max_double(largest, bodies->radius[i]);
    }
    while (largest > 0.0) {
        SizeClass *class = &overlaps->classes[overlaps->class_count++];
        const double low = overlaps->class_count < MAX_SIZE_CLASSES ? largest / CLASS_RATIO : 0.0;
        class->largest = largest;
        class->first = (uint32_t)overlaps->order.count;
        overlaps->members.count = 0;
        largest = 0.0;
        for (uint32_t i = 0; i < bodies->count; i++) {
            const double radius = bodies->radius[i];
            if (radius <= low) {
                largest = max_double(largest, radius);
            } else if (radius <= class->largest && !LIST_APPEND(&overlaps->members, i)) {
                return false;
            }
        }
        if (!sort_class(overlaps, class, bodies, dimensions)) {
            return false;
        }
    }
    return true;
}

static bool arrange(Search *search, const Bodies *bodies, size_t dimensions)
{
    Overlaps *overlaps = search->overlaps;
    const bool few = bodies->count <= FEW_BODIES;
    const size_t stride = bodies->count + OVERLAP_BLOCK;
    overlaps->class_count = overlaps->order.count = 0;
    if (!LIST_RESERVE(&overlaps->order, bodies->count) ||
        !LIST_RESERVE(&overlaps->columns, 4 * stride) ||
        (!few && !sort_into_classes(overlaps, bodies, dimensions))) {
        return false;
    }
    for (uint32_t i = 0; i < bodies->count; i++) {
        if (few || bodies->radius[i] == 0.0) {
            overlaps->order.items[overlaps->order.count++] = i;
        }
    }
    double *columns = overlaps->columns.items;
    for (size_t column = 0; column < 4; column++) {
        const double *from = column < 3 ? bodies->position[column] : bodies->radius;
        for (size_t place = 0; place < bodies->count; place++) {
            columns[column * stride + place] = from[overlaps->order.items[place]];
        }
    }
    search->columns =
        (SphereColumns){columns, columns + stride, columns + 2 * stride, columns + 3 * stride};
    return true;
}

/* Lists the pairs that the body at `place` makes with those in [begin, end) that come before it. */
static inline bool search_run(const Search *search, size_t place, size_t begin, size_t end,
                              BodyPairList *pairs)
{
    const uint32_t *order = search->overlaps->order.items;
    end = min_size(end, place);
    for (size_t first = begin; first < end; first += OVERLAP_ROW) {
        if (!LIST_RESERVE(pairs, pairs->count + OVERLAP_ROW)) {
            return false;
        }
        for (uint64_t hits = search->kernels->test_row(&search->columns, place, first,
                                                       min_size(end - first, OVERLAP_ROW));
             hits != 0; hits &= hits - 1) {
            pairs->items[pairs->count++] =
                (BodyPair){order[first + (size_t)__builtin_ctzll(hits)], order[place]};
        }
    }
    return true;
}

/* Those before it are in its own class or a larger one, whose cells are wide enough for both. */
static bool search_classes(const Search *search, size_t place, BodyPairList *pairs)
{
    const Overlaps *overlaps = search->overlaps;
    const Vector at = {search->columns.x[place], search->columns.y[place],
                       search->columns.z[place]};
    for (size_t c = 0; c < overlaps->class_count && overlaps->classes[c].first < place; c++) {
        const SizeClass *class = &overlaps->classes[c];
        CellRun runs[MAX_CELL_RUNS];
        const size_t run_count = cell_grid_runs(&class->grid, bucket_of(&class->grid, at), runs);
        for (const CellRun *run = runs; run < runs + run_count; run++) {
            if (!search_run(search, place, class->first + run->begin, class->first + run->end,
                            pairs)) {
                return false;
            }
        }
    }
    return true;
}

static void search_chunk(void *context, Chunk chunk)
{
    Search *search = context;
    const bool few = search->overlaps->order.count <= FEW_BODIES;
    BodyPairList pairs = search->overlaps->parts.items[chunk.index];
    pairs.count = 0;
    for (size_t place = chunk.begin;
         place < chunk.end && search->found + pairs.count <= MAX_OVERLAPS; place++) {
        if (!(few ? search_run(search, place, 0, place, &pairs)
                  : search_classes(search, place, &pairs))) {
            search->short_of_memory = true;
        }
    }
    search->found += pairs.count;
    search->overlaps->parts.items[chunk.index] = pairs;
}

bool overlaps_allow(size_t count, Error *error)
{
    return count <= MAX_OVERLAPS ||
           error_runtime(error,
                         "more than %d pairs of bodies overlap: make the bodies smaller, or set "
                         "collisions.method=none",
                         MAX_OVERLAPS);
}

bool overlaps_find(Overlaps *overlaps, const Bodies *bodies, size_t dimensions, Compute compute,
                   Error *error)
{
    Search search = {.overlaps = overlaps, .kernels = SIMD_SELECT(overlap_kernels, compute.simd)};
    if (!arrange(&search, bodies, dimensions) ||
        !LIST_RESIZE(&overlaps->parts, divide_up(bodies->count, BODIES_PER_CHUNK))) {
        return error_no_memory(error);
    }
    parallel_for(compute.pool, bodies->count, BODIES_PER_CHUNK, search_chunk, &search);
    const size_t found = search.found;
    if (!overlaps_allow(found, error)) {
        return false;
    }
    if (search.short_of_memory || !LIST_RESERVE(&overlaps->pairs, found)) {
        return error_no_memory(error);
    }
    overlaps->pairs.count = 0;
    for (size_t i = 0; i < overlaps->parts.count; i++) {
        const BodyPairList *part = &overlaps->parts.items[i];
        for (size_t p = 0; p < part->count; p++) {
            overlaps->pairs.items[overlaps->pairs.count++] = part->items[p];
        }
    }
    return true;
}

static int compare_pairs(const void *first, const void *second)
{
    const BodyPair *a = first;
    const BodyPair *b = second;
    return a->second != b->second ? (a->second > b->second) - (a->second < b->second)
                                  : (a->first > b->first) - (a->first < b->first);
}

void overlaps_confirm(BodyPairList *pairs, const Bodies *bodies)
{
    size_t kept = 0;
    for (size_t p = 0; p < pairs->count; p++) {
        const BodyPair pair = pairs->items[p];
        const Vector apart = vector_subtract(vector_at(bodies->position, pair.first),
                                             vector_at(bodies->position, pair.second));
        if (spheres_overlap(apart, bodies->radius[pair.first] + bodies->radius[pair.second])) {
            pairs->items[kept++] = pair;
        }
    }
    pairs->count = kept;
    if (kept > 1) {
        qsort(pairs->items, kept, sizeof *pairs->items, compare_pairs);
    }
}

void overlaps_release(Overlaps *overlaps)
{
    for (size_t c = 0; c < MAX_SIZE_CLASSES; c++) {
        cell_grid_release(&overlaps->classes[c].grid);
    }
    for (size_t i = 0; i < overlaps->parts.capacity; i++) {
        free(overlaps->parts.items[i].items);
    }
    free(overlaps->parts.items);
    free(overlaps->members.items);
    free(overlaps->order.items);
    free(overlaps->columns.items);
    free(overlaps->pairs.items);
    *overlaps = (Overlaps){0};
}
