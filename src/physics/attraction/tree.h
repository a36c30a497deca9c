/* The Barnes-Hut tree. Each node is split in two at the middle of the longest side of its bodies'
 * bounding box, so empty space costs nothing and there is no grid to outgrow. The shape depends
 * only on the bodies, but the node indices do not, so never use them to order a sum. All zeros is
 * an empty tree, and its memory is reused between builds. */
#ifndef GRAVITTY_PHYSICS_ATTRACTION_TREE_H
#define GRAVITTY_PHYSICS_ATTRACTION_TREE_H

#include "base/compute.h"
#include "base/memory.h"
#include "config/settings.h"
#include "physics/attraction/tree_node.h"
#include "physics/bodies.h"

enum {
    TREE_LEAF_BODIES = 16,
    /* Below this depth nodes are halved by count, which MAX_BODIES can take 22 times at most. */
    TREE_DEEPEST_CUT = 96,
    TREE_MAX_DEPTH = TREE_DEEPEST_CUT + 22,
};

typedef struct Tree {
    LIST_OF(TreeBody) bodies; /* In the order of the leaves. */
    LIST_OF(float) radii;     /* The same, and only for the shifted law, in units of its shift. */
    LIST_OF(TreeNode) nodes;  /* The root is first. */
    double mass_unit;
} Tree;

/* There is at least one body. Fails when memory is short. */
bool tree_build(Tree *tree, const GravitySettings *gravity, const Bodies *bodies, Compute compute);
void tree_release(Tree *tree);

/* Whether building it for these bodies would change nothing. */
bool tree_holds(const Tree *tree, const GravitySettings *gravity, const Bodies *bodies);

#endif
