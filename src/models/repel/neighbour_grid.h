/* Particles sorted by the cell they lie in, with their places copied into floats in that order:
 * what the linear law and every search for neighbours work on. It is scratch, which holds nothing
 * from one sort to the next. All zeros is an empty grid. */
#ifndef GRAVITTY_MODELS_REPEL_NEIGHBOUR_GRID_H
#define GRAVITTY_MODELS_REPEL_NEIGHBOUR_GRID_H

#include "base/compute.h"
#include "models/repel/shape.h"
#include "physics/bodies.h"
#include "physics/cell_grid.h"

enum {
    /* Enough work to pay for waking a thread. */
    PARTICLES_PER_CHUNK = 2048
};

typedef struct NeighbourGrid {
    CellGrid grid;
    LIST_OF(float) places[3]; /* By rank: a particle's index in grid.order. */
    float cutoff;
} NeighbourGrid;

typedef struct Neighbour {
    uint32_t particle;
    float square; /* Of its distance. */
} Neighbour;

/* Sorts the bodies so that all within `cutoff` of each are at hand. They need not be in the shape.
 * False when memory is short. */
bool neighbour_grid_sort(NeighbourGrid *search, const Bodies *bodies, Shape shape, double cutoff,
                         Pool *pool);

/* Sets the accelerations of the bodies just sorted: each pair within the cutoff pushes apart with
 * strength * (cutoff - distance). Two at the same place do not push. */
void neighbour_grid_push(const NeighbourGrid *search, double strength, Bodies *bodies,
                         Compute compute);

/* Lists others within the cutoff of the particle of this rank, until there is no more `room`. */
size_t neighbour_grid_near(const NeighbourGrid *search, size_t rank, Neighbour *found, size_t room);

/* The sum of (cutoff - distance)^2 over the pairs within the cutoff. */
double neighbour_grid_overlap(const NeighbourGrid *search);

void neighbour_grid_release(NeighbourGrid *search);

#endif
