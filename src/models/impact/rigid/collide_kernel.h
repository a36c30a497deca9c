/* Where two convex hulls touch, by the separating axis theorem over every face and every pair of
 * edges that could matter. All is in the first hull's frame. */
#ifndef GRAVITTY_MODELS_IMPACT_RIGID_COLLIDE_KERNEL_H
#define GRAVITTY_MODELS_IMPACT_RIGID_COLLIDE_KERNEL_H

#include "base/simd.h"
#include "models/impact/rigid/hull.h"

enum {
    MAX_POINTS = 4
};

typedef struct HullPair {
    const Hull *first;
    const Hull *second;
    Matrix turn; /* A point p of the second is at turn p + shift. */
    Vector shift;
} HullPair;

static inline Vector pair_corner(const HullPair *pair, size_t second_corner)
{
    return vector_add(matrix_apply(&pair->turn, hull_corner(pair->second, second_corner)),
                      pair->shift);
}

typedef struct ManifoldPoint {
    Vector place; /* On the second hull. */
    double gap;   /* From the first, along the normal; negative where they overlap. */
} ManifoldPoint;

typedef struct Manifold {
    Vector normal; /* From the first to the second. */
    double gap;    /* Minus the depth of the overlap, or no more than the distance between them. */
    size_t count;
    ManifoldPoint points[MAX_POINTS];
} Manifold;

typedef struct CollideKernels {
    /* Gives points only where the hulls are within `margin` of each other. */
    void (*collide)(const HullPair *pair, double margin, Manifold *manifold);
    /* How far apart they are along `normal`, which is never more than their distance. */
    double (*gap_along)(const HullPair *pair, Vector normal);
} CollideKernels;

SIMD_DECLARE(CollideKernels, collide_kernels);

#endif
