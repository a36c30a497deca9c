/* A finished convex solid of even density. It is measured from its centre of mass, along its
 * parent's axes, and never changes, so any thread may read it. */
#ifndef GRAVITTY_MODELS_IMPACT_RIGID_HULL_H
#define GRAVITTY_MODELS_IMPACT_RIGID_HULL_H

#include "models/impact/rigid/polytope.h"
#include "models/impact/rigid/rotation.h"

typedef struct HullFace {
    uint16_t first; /* In `loops`. */
    uint16_t count;
    bool crust;
} HullFace;

/* It runs anticlockwise round the first of its faces. */
typedef struct HullEdge {
    uint16_t ends[2];
    uint16_t faces[2];
} HullEdge;

typedef struct Hull {
    size_t corner_count;
    size_t face_count;
    size_t edge_count;

    /* Columns, padded to SIMD_MAX_LANES with copies of their first value. */
    float *corners[3];
    float *normals[3];
    float *offsets;

    HullFace *faces;
    HullEdge *edges;
    uint16_t *loops; /* Each face's corners, anticlockwise from outside. */
    bool *smooth;    /* For each of those: whether there is crust on both sides of its next edge. */

    double radius; /* To the farthest corner. */
    double size;   /* The side of a cube of the same volume. */
    double volume;
    Vector center;  /* Of mass, where the polytope had it. */
    Matrix inertia; /* Per unit of mass. */
} Hull;

/* NULL when memory is short. Release it with free(). */
Hull *hull_create(const Polytope *polytope);

static inline Vector hull_corner(const Hull *hull, size_t index)
{
    return (Vector){hull->corners[0][index], hull->corners[1][index], hull->corners[2][index]};
}

static inline Vector hull_normal(const Hull *hull, size_t face)
{
    return (Vector){hull->normals[0][face], hull->normals[1][face], hull->normals[2][face]};
}

#endif
