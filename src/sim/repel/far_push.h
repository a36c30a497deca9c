/* The 1/d push of every node on every other, in O(N log N). Nodes are halved along their widest
 * side down to groups that fill a vector, and a branch far from a group pushes it as one charge
 * (Barnes and Hut, 1986). All zeros is ready for use. */
#ifndef GRAVITTY_SIM_REPEL_FAR_PUSH_H
#define GRAVITTY_SIM_REPEL_FAR_PUSH_H

#include "base/compute.h"
#include "sim/bodies.h"
#include "sim/repel/push_kernel.h"

typedef struct FarPoint {
    float at[3];
    uint32_t body;
} FarPoint;

typedef struct FarBranch {
    CellRun points;
    Charge charge;
    float radius;  /* About the charge. */
    uint32_t next; /* The first branch that is not within this one. */
} FarBranch;

typedef struct FarPush {
    LIST_OF(FarPoint) points;
    LIST_OF(FarBranch) branches; /* Each before those within it. */
    LIST_OF(float) places[3];
    size_t steps;
} FarPush;

/* Sets each acceleration to the sum of strength / d. There is at least one body. False when memory
 * is short. */
bool far_push_apply(FarPush *push, double strength, Bodies *bodies, Compute compute);

void far_push_release(FarPush *push);

#endif
