/* The tree solver: Barnes and Hut's method with quadrupoles. It takes at least one body. Its
 * functions fail only when memory is short. */
#ifndef GRAVITTY_PHYSICS_ATTRACTION_TREE_SUM_H
#define GRAVITTY_PHYSICS_ATTRACTION_TREE_SUM_H

#include "base/compute.h"
#include "physics/attraction/tree_kernel.h"

/* Over the bodies of one chunk. */
typedef struct Totals {
    Vector force;
    double force_sizes;
    double depth; /* In the tree's unit of mass. */
} Totals;

typedef struct TreeSum {
    const TreeKernels *kernels;
    Pool *pool;
    Tree tree;
    LIST_OF(Totals) totals;
} TreeSum;

TreeSum tree_sum_start(Compute compute);
void tree_sum_release(TreeSum *sum);

/* The forces add up to zero, as they do in the direct sum. */
bool tree_sum_accelerate(TreeSum *sum, const GravitySettings *gravity, Bodies *bodies);

bool tree_sum_energy(TreeSum *sum, const GravitySettings *gravity, const Bodies *bodies,
                     double *energy);

#endif
