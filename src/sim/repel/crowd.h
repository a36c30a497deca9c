/* Particles sorted by the cell they lie in, with their places copied into floats in that order:
 * what the linear law and every search for neighbours work on. It is scratch, which holds nothing
 * from one sort to the next. All zeros is an empty crowd. */
#ifndef GRAVITTY_SIM_REPEL_CROWD_H
#define GRAVITTY_SIM_REPEL_CROWD_H

#include "base/compute.h"
#include "sim/bodies.h"
#include "sim/cell_grid.h"
#include "sim/repel/shape.h"

enum {
    /* Enough work to pay for waking a thread. */
    PARTICLES_PER_CHUNK = 2048
};

typedef struct Crowd {
    CellGrid grid;
    LIST_OF(float) places[3]; /* By rank: a particle's index in grid.order. */
    float reach;
} Crowd;

typedef struct Neighbour {
    uint32_t particle;
    float square; /* Of its distance. */
} Neighbour;

/* Sorts the bodies so that all within `reach` of each are at hand. They need not be in the shape.
 * False when memory is short. */
bool crowd_sort(Crowd *crowd, const Bodies *bodies, Shape shape, double reach, Pool *pool);

/* Sets the accelerations of the bodies just sorted: each pair within reach pushes apart with
 * strength * (reach - distance). Two at the same place do not push. */
void crowd_push(const Crowd *crowd, double strength, Bodies *bodies, Compute compute);

/* Lists others within reach of the particle of this rank, until there is no more `room`. */
size_t crowd_near(const Crowd *crowd, size_t rank, Neighbour *found, size_t room);

/* The sum of (reach - distance)^2 over the pairs within reach. */
double crowd_squeeze(const Crowd *crowd);

void crowd_release(Crowd *crowd);

#endif
