/* Vectors in space, a lane each. For *_kernel.c files only. */
#ifndef GRAVITTY_BASE_VECTOR_LANES_H
#define GRAVITTY_BASE_VECTOR_LANES_H

#include "base/simd/lanes.h"
#include "base/vector.h"

typedef struct VectorLanes {
    FloatLanes x, y, z;
} VectorLanes;

DEFINE_VECTOR(vector_lanes, VectorLanes, FloatLanes, lanes_sqrt)

static inline VectorLanes vector_lanes_splat(vec3s a)
{
    return (VectorLanes){lanes_splat(a.x), lanes_splat(a.y), lanes_splat(a.z)};
}

/* A matrix, given by its rows, times a vector. */
static inline VectorLanes vector_lanes_apply(const VectorLanes rows[3], VectorLanes a)
{
    return (VectorLanes){vector_lanes_dot(rows[0], a), vector_lanes_dot(rows[1], a),
                         vector_lanes_dot(rows[2], a)};
}

#endif
