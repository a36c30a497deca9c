/* The parts of the tree, as its kernels see them. */
#ifndef GRAVITTY_PHYSICS_ATTRACTION_TREE_NODE_H
#define GRAVITTY_PHYSICS_ATTRACTION_TREE_NODE_H

#include <stddef.h>
#include <stdint.h>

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
    /* The fields that a walk reads under Newton's law fill one cache line. */
    double center[3];    /* Of mass. */
    double mass;         /* In the tree's unit. */
    double extent;       /* None of its bodies is farther from the centre. */
    double third_moment; /* At least the sum of their masses times their cubed distances from it. */
    uint32_t first;      /* Of its bodies, which are adjacent. */
    uint32_t count;
    uint32_t child; /* The first of two; 0 in a leaf. */
    uint32_t depth; /* Known only until it is measured. */

    double moments[MOMENT_COUNT]; /* The mean products of offsets from the centre, by mass. */
    double radius;                /* The mean of its bodies', by mass. */
    double radius_spread;         /* Their standard deviation. */
} TreeNode;

typedef struct TreeBox {
    double low[3];
    double high[3];
} TreeBox;

#endif
