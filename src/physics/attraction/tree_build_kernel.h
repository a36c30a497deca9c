/* The inner loops of building the tree: cutting a node in two, and finding its multipoles. */
#ifndef GRAVITTY_PHYSICS_ATTRACTION_TREE_BUILD_KERNEL_H
#define GRAVITTY_PHYSICS_ATTRACTION_TREE_BUILD_KERNEL_H

#include "base/simd.h"
#include "physics/attraction/tree_node.h"

typedef struct TreeBuildKernels {
    TreeBox (*box)(const TreeBody *bodies, size_t count);
    /* Puts first the bodies below the middle of their box's longest side, and counts them. */
    size_t (*cut)(TreeBody *bodies, size_t count);

    /* Both fill in a node that holds only its place in the tree, given its own bodies. `radii` is
     * NULL under Newton's law. */
    void (*measure_leaf)(TreeNode *node, const TreeBody *bodies, const double *radii);
    void (*measure_parent)(TreeNode *node, const TreeBody *bodies, const TreeNode children[2]);
} TreeBuildKernels;

SIMD_DECLARE(TreeBuildKernels, tree_build_kernels);

#endif
