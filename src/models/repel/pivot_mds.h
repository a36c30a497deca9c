/* A first guess at a graph's layout, by Pivot MDS (Brandes and Pich, 2006): the few directions in
 * which the nodes' distances from some far-flung pivots vary most. Forces alone, from random
 * places, leave a large mesh folded over itself. It costs a few dozen searches of the graph. */
#ifndef GRAVITTY_MODELS_REPEL_PIVOT_MDS_H
#define GRAVITTY_MODELS_REPEL_PIVOT_MDS_H

#include "base/random.h"
#include "models/repel/graph.h"
#include "physics/bodies.h"

/* Places each part of the graph about the origin, at the size at which forces with that
 * natural `length` balance. The bodies
 * start at the origin. False when memory is short. */
bool pivot_mds_place(const Graph *graph, size_t dimensions, double length, Random *random,
                     Bodies *bodies);

#endif
