#include "models/gravity/events/event_cells.h"

#include <stdlib.h>
#include <string.h>

#include "base/portable_math.h"

enum {
    /* So many of the largest bodies may roam, so that a star does not set the size of the cells. */
    MAX_GIANTS = 16,
};

/* A giant is at least this many times wider than the rest. */
#define GIANT_RATIO 1.5

/* Beyond this many cells from the origin, a double no longer places a body well within one. */
#define FARTHEST_CELL 0x1p40

static double widest_lodger(const Bodies *bodies)
{
    double widest[MAX_GIANTS + 2] = {0}; /* In falling order. */
    for (size_t i = 0; i < bodies->count; i++) {
        size_t place = MAX_GIANTS + 1;
        for (; place > 0 && widest[place - 1] < bodies->radius[i]; place--) {
            widest[place] = widest[place - 1];
        }
        widest[place] = bodies->radius[i];
    }
    size_t first = 0;
    while (widest[first] > GIANT_RATIO * widest[MAX_GIANTS]) {
        first++;
    }
    return widest[first];
}

/* Larger cells are crossed less often and hold more neighbours. Nothing is gained once they are
 * wider than the bodies' spacing, or than their travel in a step. */
static double useful_size(const Bodies *bodies, size_t dimensions, double dt)
{
    double volume = 1.0;
    double speeds = 0.0;
    for (size_t axis = 0; axis < dimensions; axis++) {
        double low = INFINITY;
        double high = -INFINITY;
        for (size_t i = 0; i < bodies->count; i++) {
            low = min_double(bodies->position[axis][i], low);
            high = max_double(bodies->position[axis][i], high);
            speeds += fabs(bodies->velocity[axis][i]);
        }
        volume *= high - low;
    }
    const double count = (double)bodies->count;
    return min_double(portable_pow(volume / count, 1.0 / (double)dimensions), speeds * dt / count);
}

static void file(EventCells *cells, uint32_t body)
{
    CellEntry *entry = &cells->entries.items[body];
    entry->bucket =
        cell_grid_bucket(&cells->folding, entry->cell[0], entry->cell[1], entry->cell[2]);
    entry->next = cells->heads.items[entry->bucket];
    cells->heads.items[entry->bucket] = body;
}

static void unfile(EventCells *cells, uint32_t body)
{
    uint32_t *link = &cells->heads.items[cells->entries.items[body].bucket];
    while (*link != body) {
        link = &cells->entries.items[*link].next;
    }
    *link = cells->entries.items[body].next;
}

static void enlist_roamer(EventCells *cells, uint32_t body)
{
    cells->entries.items[body].roams = true;
    cells->roamers.items[cells->roamers.count++] = body;
}

bool event_cells_fill(EventCells *cells, const Bodies *bodies, size_t dimensions, double dt)
{
    if (!cell_grid_begin(&cells->folding, bodies->count, dimensions, 1.0) ||
        !LIST_RESIZE(&cells->heads, (size_t)cells->folding.bucket_mask + 1) ||
        !LIST_RESIZE(&cells->entries, bodies->count) ||
        !LIST_RESERVE(&cells->roamers, bodies->count)) {
        return false;
    }
    memset(cells->heads.items, 0xFF, cells->heads.count * sizeof(uint32_t));
    cells->roamers.count = 0;
    const double size =
        max_double(useful_size(bodies, dimensions, dt), 2.0 * widest_lodger(bodies));
    cells->size = isnormal(size) ? size : 1.0;
    for (uint32_t i = 0; i < bodies->count; i++) {
        const Vector at = vector_scale(vector_at(bodies->position, i), 1.0 / cells->size);
        cells->entries.items[i] = (CellEntry){.cell = {floor(at.x), floor(at.y), floor(at.z)}};
        if (2.0 * bodies->radius[i] <= cells->size &&
            vector_dot(at, at) < FARTHEST_CELL * FARTHEST_CELL) {
            file(cells, i);
        } else {
            enlist_roamer(cells, i);
        }
    }
    return true;
}

void event_cells_release(EventCells *cells)
{
    cell_grid_release(&cells->folding);
    free(cells->heads.items);
    free(cells->entries.items);
    free(cells->roamers.items);
}

void event_cells_cross(EventCells *cells, uint32_t body, size_t axis, int way)
{
    unfile(cells, body);
    cells->entries.items[body].cell[axis] += way;
    file(cells, body);
}

void event_cells_set_roaming(EventCells *cells, uint32_t body)
{
    unfile(cells, body);
    enlist_roamer(cells, body);
}
