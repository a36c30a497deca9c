/* Bodies filed by cell, and moved to the next cell one at a time as they cross into it. That is
 * what a CellGrid, which is sorted all at once, cannot do; but its folding of unbounded space into
 * buckets is used here, so a list holds strangers too. A body that suits no cell is a roamer, and
 * everyone's neighbour. All zeros is ready for use. */
#ifndef GRAVITTY_MODELS_GRAVITY_EVENTS_EVENT_CELLS_H
#define GRAVITTY_MODELS_GRAVITY_EVENTS_EVENT_CELLS_H

#include "physics/bodies.h"
#include "physics/cell_grid.h"

#define NO_BODY UINT32_MAX

typedef struct CellEntry {
    double cell[3]; /* Whole numbers. */
    uint32_t next;  /* In its bucket's list, or NO_BODY. */
    uint32_t bucket;
    bool roams;
} CellEntry;

typedef struct EventCells {
    CellGrid folding;
    double size;                /* Of a cell; no less than the diameter of a body in one. */
    IndexList heads;            /* By bucket: its first body, or NO_BODY. */
    LIST_OF(CellEntry) entries; /* By body. */
    IndexList roamers;
} EventCells;

/* Chooses cells for a step of `dt`, and files every body. Fails when memory is short. */
bool event_cells_fill(EventCells *cells, const Bodies *bodies, size_t dimensions, double dt);
void event_cells_release(EventCells *cells);

/* Both are for a body that is not a roamer. `way` is 1 or -1. */
void event_cells_cross(EventCells *cells, uint32_t body, size_t axis, int way);
void event_cells_set_roaming(EventCells *cells, uint32_t body);

#endif
