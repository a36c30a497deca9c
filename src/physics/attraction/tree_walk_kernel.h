/* Choosing how each node acts on each group of bodies (Barnes 1990). Several neighbouring groups go
 * down the tree together, one in each SIMD lane, and each makes its own choices. Any number of
 * threads may walk at once; a walk takes no memory but its stack. */
#ifndef GRAVITTY_PHYSICS_ATTRACTION_TREE_WALK_KERNEL_H
#define GRAVITTY_PHYSICS_ATTRACTION_TREE_WALK_KERNEL_H

#include "physics/attraction/tree_kernel.h"

enum {
    PACKET_GROUPS = 8
};

typedef struct Packet {
    Targets targets[PACKET_GROUPS];
    TreeBox boxes[PACKET_GROUPS];
    double largest_radii[PACKET_GROUPS];
    size_t count;
    const Tree *tree;
    const GravitySettings *gravity;
    const TreeKernels *kernels;
} Packet;

typedef struct TreeWalkKernels {
    /* Adds every body once to each group's sums, by one Interaction or another. */
    void (*walk)(Packet *packet);
} TreeWalkKernels;

SIMD_DECLARE(TreeWalkKernels, tree_walk_kernels);

#endif
