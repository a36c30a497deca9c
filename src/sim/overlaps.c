#include "sim/overlaps.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    FEW_BODIES = 64, /* Up to here, trying every pair is quicker than sorting. */
    BODIES_PER_CHUNK = 1024,
};

/* The span of radii in one class. A cell holds about the square or cube of this many bodies. */
#define CLASS_RATIO 3.0

typedef struct Search {
    Overlaps *overlaps;
    const Bodies *bodies;
    atomic_size_t found;
} Search;

static inline bool overlap(const Bodies *bodies, size_t i, size_t j)
{
    const Vector apart =
        vector_subtract(vector_at(bodies->position, i), vector_at(bodies->position, j));
    const double reach = bodies->radius[i] + bodies->radius[j];
    return vector_dot(apart, apart) < reach * reach;
}

static bool try_every_pair(BodyPairList *pairs, const Bodies *bodies)
{
    const double *x = bodies->position[0];
    const double *radius = bodies->radius;
    const size_t count = bodies->count;
    pairs->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = i + 1; j < count; j++) {
            if (fabs(x[i] - x[j]) < radius[i] + radius[j] && overlap(bodies, i, j) &&
                !LIST_APPEND(pairs, (BodyPair){i, j})) {
                return false;
            }
        }
    }
    return true;
}

static uint32_t bucket_of(const CellGrid *grid, const Bodies *bodies, size_t body)
{
    const Vector at = vector_at(bodies->position, body);
    return cell_grid_bucket(grid, at.x, at.y, at.z);
}

static bool sort_class(SizeClass *class, const Bodies *bodies, size_t dimensions)
{
    if (!cell_grid_begin(&class->grid, class->members.count, dimensions, 2.0 * class->largest)) {
        return false;
    }
    for (size_t i = 0; i < class->members.count; i++) {
        class->grid.buckets.items[i] = bucket_of(&class->grid, bodies, class->members.items[i]);
    }
    cell_grid_sort(&class->grid);
    return true;
}

/* Bodies with no radius join no class: they look for others, and nobody looks for them. */
static bool sort_into_classes(Overlaps *overlaps, const Bodies *bodies, size_t dimensions)
{
    double largest = 0.0;
    for (size_t i = 0; i < bodies->count; i++) {
        largest = max_double(largest, bodies->radius[i]);
    }
    for (overlaps->class_count = 0; largest > 0.0;) {
        SizeClass *class = &overlaps->classes[overlaps->class_count++];
        const double low = overlaps->class_count < MAX_SIZE_CLASSES ? largest / CLASS_RATIO : 0.0;
        class->largest = largest;
        class->members.count = 0;
        largest = 0.0;
        for (uint32_t i = 0; i < bodies->count; i++) {
            const double radius = bodies->radius[i];
            if (radius <= low) {
                largest = max_double(largest, radius);
            } else if (radius <= class->largest && !LIST_APPEND(&class->members, i)) {
                return false;
            }
        }
        if (!sort_class(class, bodies, dimensions)) {
            return false;
        }
    }
    return true;
}

/* A pair belongs to its smaller body, or to the earlier of two equals, so a body looks only in
 * its own class and those above. Counts the body's pairs, and writes them unless `pairs` is NULL.
 */
static uint32_t pairs_of(const Search *search, uint32_t body, BodyPair *pairs)
{
    const Overlaps *overlaps = search->overlaps;
    const double *radius = search->bodies->radius;
    uint32_t count = 0;
    for (size_t c = 0; c < overlaps->class_count && overlaps->classes[c].largest >= radius[body];
         c++) {
        const SizeClass *class = &overlaps->classes[c];
        CellRun runs[MAX_CELL_RUNS];
        const size_t run_count =
            cell_grid_runs(&class->grid, bucket_of(&class->grid, search->bodies, body), runs);
        for (const CellRun *run = runs; run < runs + run_count; run++) {
            for (uint32_t place = run->begin; place < run->end; place++) {
                const uint32_t other = class->members.items[class->grid.order.items[place]];
                const bool owned =
                    radius[other] == radius[body] ? other > body : radius[other] > radius[body];
                if (owned && overlap(search->bodies, body, other)) {
                    if (pairs) {
                        pairs[count] = (BodyPair){body, other};
                    }
                    count++;
                }
            }
        }
    }
    return count;
}

static void count_pairs(void *context, Chunk chunk)
{
    Search *search = context;
    for (size_t body = chunk.begin; body < chunk.end && search->found <= MAX_OVERLAPS; body++) {
        const uint32_t count = pairs_of(search, (uint32_t)body, NULL);
        search->overlaps->places.items[body + 1] = count;
        if (count > 0) {
            search->found += count;
        }
    }
}

static void write_pairs(void *context, Chunk chunk)
{
    const Search *search = context;
    const uint32_t *places = search->overlaps->places.items;
    for (size_t body = chunk.begin; body < chunk.end; body++) {
        if (places[body] < places[body + 1]) {
            pairs_of(search, (uint32_t)body, &search->overlaps->pairs.items[places[body]]);
        }
    }
}

bool overlaps_find(Overlaps *overlaps, const Bodies *bodies, size_t dimensions, Pool *pool,
                   Error *error)
{
    if (bodies->count <= FEW_BODIES) {
        return try_every_pair(&overlaps->pairs, bodies) || error_no_memory(error);
    }
    if (!sort_into_classes(overlaps, bodies, dimensions) ||
        !LIST_RESIZE(&overlaps->places, bodies->count + 1)) {
        return error_no_memory(error);
    }
    Search search = {.overlaps = overlaps, .bodies = bodies};
    parallel_for(pool, bodies->count, BODIES_PER_CHUNK, count_pairs, &search);
    const size_t found = search.found;
    if (found > MAX_OVERLAPS) {
        return error_runtime(error,
                             "more than %d pairs of bodies overlap: make the bodies smaller, or "
                             "set collisions.method=none",
                             MAX_OVERLAPS);
    }
    if (!LIST_RESIZE(&overlaps->pairs, found)) {
        return error_no_memory(error);
    }
    for (size_t body = 0; body < bodies->count; body++) {
        overlaps->places.items[body + 1] += overlaps->places.items[body];
    }
    parallel_for(pool, bodies->count, BODIES_PER_CHUNK, write_pairs, &search);
    return true;
}

void overlaps_release(Overlaps *overlaps)
{
    for (size_t c = 0; c < MAX_SIZE_CLASSES; c++) {
        free(overlaps->classes[c].members.items);
        cell_grid_release(&overlaps->classes[c].grid);
    }
    free(overlaps->pairs.items);
    free(overlaps->places.items);
    *overlaps = (Overlaps){0};
}
