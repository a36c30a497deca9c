/* A ball cut into convex chunks: the Voronoi cells of seeded random points. The ball is itself a
 * polyhedron of many facets, and the chunks fill it exactly. */
#ifndef GRAVITTY_MODELS_IMPACT_RIGID_FRACTURE_H
#define GRAVITTY_MODELS_IMPACT_RIGID_FRACTURE_H

#include "base/pool.h"
#include "base/random.h"
#include "models/impact/rigid/hull.h"

typedef struct Fracture {
    size_t count;
    Hull **hulls;  /* Their centres are measured from that of the whole's mass. */
    double radius; /* Of the ball that was asked for. */
    double reach;  /* To the farthest corner, which is a little more. */
    double volume;
    double inertia; /* Of the whole, per unit of mass: the mean over its axes. */
} Fracture;

/* NULL when memory is short. `count` is at least 1. */
Fracture *fracture_create(double radius, size_t count, Random *random, Pool *pool);
void fracture_destroy(Fracture *fracture);

#endif
