/* The inner loops of the tree solver: lists of nodes and of bodies against a group of targets.
 * Lanes run over the targets, so each one's sum keeps its order at any width. */
#ifndef GRAVITTY_PHYSICS_ATTRACTION_TREE_KERNEL_H
#define GRAVITTY_PHYSICS_ATTRACTION_TREE_KERNEL_H

#include "base/simd.h"
#include "physics/attraction/tree.h"

enum {
    /* Nearby bodies share their lists. Larger groups mean fewer lists, but longer ones. */
    GROUP_BODIES = 160,
    /* After a group's bodies come the points at which the field of distant nodes is sampled. */
    GROUP_POINTS = GROUP_BODIES + SIMD_MAX_LANES,
    /* Lists are handed over in pieces of at most this many nodes. */
    MAX_LISTED = 64,
};

/* What is summed at each point: the three parts of the acceleration, and minus the potential. */
enum {
    DEPTH = 3,
    SUM_COUNT
};

/* A group of bodies. Positions are relative to a point among them and scaled to their spacing, so
 * floats are enough however far the group is from the origin or from other bodies. */
typedef struct Targets {
    _Alignas(MEMORY_ALIGNMENT) float at[3][GROUP_POINTS];
    float radius[GROUP_POINTS];
    float sums[SUM_COUNT][GROUP_POINTS];
    float middle[3]; /* Of their bounding box. */
    float step[3];   /* From there to the sample points. */
    const Tree *tree;
    const TreeNode *node;
    GravityLaw law;
    double per_length;
    float per_radius; /* From the unit of the tree's radii. */
    double core;      /* The shift or the softening. */
} Targets;

/* How a node acts on a group. */
typedef enum Interaction {
    INTERACTION_NEAR,    /* Each body of a leaf on each target. A target is its own source too. */
    INTERACTION_FAR,     /* Its mass and quadrupole on each target. */
    INTERACTION_DISTANT, /* The same on the sample points, between which it is interpolated. */
    INTERACTION_COUNT
} Interaction;

typedef struct TreeKernels {
    /* Places the points, whose arrays are zeros until then. */
    void (*begin)(Targets *targets, const TreeBox *box);
    void (*add[INTERACTION_COUNT])(Targets *targets, const uint32_t *nodes, size_t count);
    /* Completes the sums of the bodies. */
    void (*end)(Targets *targets);
} TreeKernels;

SIMD_DECLARE(TreeKernels, tree_kernels);

#endif
