/* The inner loops of the tree solver: lists of nodes and of bodies against a group of targets.
 * Lanes run over the targets, so each one's sum keeps its order at any width. */
#ifndef GRAVITTY_PHYSICS_ATTRACTION_TREE_KERNEL_H
#define GRAVITTY_PHYSICS_ATTRACTION_TREE_KERNEL_H

#include "base/simd.h"
#include "physics/attraction/tree.h"

enum {
    /* Nearby bodies share one walk. Larger groups mean fewer walks but longer interaction lists. */
    GROUP_BODIES = 96,
    /* Lists are handed over in pieces of at most this many nodes. */
    MAX_LISTED = 128,
};

/* A group of bodies. Positions are relative to a point among them and scaled to their spacing, so
 * floats are enough however far the group is from the origin or from other bodies. */
typedef struct Targets {
    _Alignas(MEMORY_ALIGNMENT) float at[3][GROUP_BODIES];
    float radius[GROUP_BODIES];
    float sums[3][GROUP_BODIES]; /* Accelerations; or minus the potentials, in the first. */
    size_t count;
    const Tree *tree;
    GravityLaw law;
    double origin[3];
    double per_length;
    float per_radius; /* From the unit of the tree's radii. */
    double core;      /* The shift or the softening. */
} Targets;

/* Adds to the targets' sums. */
typedef void ListFunction(Targets *targets, const uint32_t *nodes, size_t count);

typedef struct ListFunctions {
    ListFunction *far;  /* Each node as a mass and a quadrupole. */
    ListFunction *near; /* Each body of each leaf. A target among them is a source too. */
} ListFunctions;

typedef struct TreeKernels {
    ListFunctions pull;
    ListFunctions potential;
} TreeKernels;

SIMD_DECLARE(TreeKernels, tree_kernels);

#endif
