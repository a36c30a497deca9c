/* The Barnes-Hut tree. Each node is split in two at the middle of the longest side of its bodies'
 * bounding box, so empty space costs nothing and there is no grid to outgrow. The shape depends
 * only on the bodies, but the node indices do not, so never use them to order a sum. All zeros is
 * an empty tree, and its memory is reused between builds. */
#ifndef GRAVITTY_PHYSICS_ATTRACTION_TREE_H
#define GRAVITTY_PHYSICS_ATTRACTION_TREE_H

#include <stdint.h>

#include "base/memory.h"
#include "base/pool.h"
#include "config/settings.h"
#include "physics/bodies.h"

enum {
    TREE_LEAF_BODIES = 16,
    /* Below this depth nodes are halved by count, which MAX_BODIES can take 22 times at most. */
    TREE_DEEPEST_CUT = 96,
    TREE_MAX_DEPTH = TREE_DEEPEST_CUT + 22,
};

typedef struct TreeBody {
    double at[3];
    float mass; /* In the tree's unit. */
    uint32_t id;
} TreeBody;

/* Of a symmetric matrix. */
enum {
    XX,
    YY,
    ZZ,
    XY,
    XZ,
    YZ,
    MOMENT_COUNT
};

typedef struct TreeNode {
    /* The fields that a tree walk reads. */
    double center[3];      /* Of mass. */
    double opening_radius; /* Beyond this, the node's multipoles replace its bodies. */
    uint32_t first;        /* Of its bodies, which are adjacent. */
    uint32_t count;
    uint32_t child; /* The first of two; 0 in a leaf. */
    uint32_t depth;

    double mass;                  /* In the tree's unit. */
    double radius;                /* The mean of its bodies', by mass, as are the next two. */
    double moments[MOMENT_COUNT]; /* Products of offsets from the centre. */
    double radius_variance;
    double extent; /* None of its bodies is farther from the centre. */
} TreeNode;

typedef struct Tree {
    LIST_OF(TreeBody) bodies; /* In the order of the leaves. */
    LIST_OF(float) radii;     /* The same, and only for the shifted law, in units of its shift. */
    LIST_OF(TreeNode) nodes;  /* The root is first. */
    double mass_unit;
} Tree;

typedef struct TreeBox {
    double low[3];
    double high[3];
} TreeBox;

/* There is at least one body. Fails when memory is short. */
bool tree_build(Tree *tree, const GravitySettings *gravity, const Bodies *bodies, Pool *pool);
void tree_release(Tree *tree);

TreeBox tree_box(const TreeBody *bodies, size_t count);

#endif
