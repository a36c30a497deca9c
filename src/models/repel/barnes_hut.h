/* The 1/d push of every node on every other, in O(N log N). Nodes are halved along their widest
 * side down to groups that fill a vector, and a branch far from a group pushes it as one charge
 * (Barnes and Hut, 1986). All zeros is ready for use. */
#ifndef GRAVITTY_MODELS_REPEL_BARNES_HUT_H
#define GRAVITTY_MODELS_REPEL_BARNES_HUT_H

#include "base/compute.h"
#include "models/repel/push_kernel.h"
#include "physics/bodies.h"

typedef struct BarnesHutPoint {
    float at[3];
    uint32_t body;
} BarnesHutPoint;

typedef struct BarnesHutNode {
    CellRun points;
    Charge charge;
    float radius;  /* About the charge. */
    uint32_t next; /* The first branch that is not within this one. */
} BarnesHutNode;

typedef struct BarnesHut {
    LIST_OF(BarnesHutPoint) points;
    LIST_OF(BarnesHutNode) branches; /* Each before those within it. */
    LIST_OF(float) places[3];
    size_t steps;
} BarnesHut;

/* Sets each acceleration to the sum of strength / d. There is at least one body. False when memory
 * is short. */
bool barnes_hut_apply(BarnesHut *tree, double strength, Bodies *bodies, Compute compute);

void barnes_hut_release(BarnesHut *tree);

#endif
