/* One walk of the tree for a whole group of neighbours (Barnes 1990). Any number of threads may
 * walk at once; a walk takes no memory but its stack. */
#ifndef GRAVITTY_PHYSICS_ATTRACTION_TREE_WALK_H
#define GRAVITTY_PHYSICS_ATTRACTION_TREE_WALK_H

#include "physics/attraction/tree_kernel.h"

/* Hands every source to `lists` once: a node as far if all of `box` is beyond its opening radius
 * plus `margin`, and the leaves that remain as near. */
void tree_walk(Targets *targets, TreeBox box, double margin, const ListFunctions *lists);

#endif
