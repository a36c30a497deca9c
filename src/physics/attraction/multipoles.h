/* The multipole moments of a tree node, and its opening radius. */
#ifndef GRAVITTY_PHYSICS_ATTRACTION_MULTIPOLES_H
#define GRAVITTY_PHYSICS_ATTRACTION_MULTIPOLES_H

#include "physics/attraction/tree.h"

typedef struct Opening {
    const GravitySettings *gravity;
    double total_mass; /* In the tree's unit. */
} Opening;

/* Both fill in a node that holds only its place in the tree. A parent's children come first. */
void multipoles_of_leaf(const Tree *tree, const Opening *opening, TreeNode *node);
void multipoles_of_parent(const Tree *tree, const Opening *opening, TreeNode *node);

/* What a body of this radius must add to a node's opening radius. */
double multipoles_margin(const GravitySettings *gravity, double radius);

#endif
