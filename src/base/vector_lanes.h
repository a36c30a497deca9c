/* Vectors in space, a lane each. For *_kernel.c files only. */
#ifndef GRAVITTY_BASE_VECTOR_LANES_H
#define GRAVITTY_BASE_VECTOR_LANES_H

#include "base/lanes.h"
#include "base/vector.h"

typedef struct VectorLanes {
    FloatLanes x, y, z;
} VectorLanes;

static inline VectorLanes vector_lanes_splat(Vector a)
{
    return (VectorLanes){lanes_splat((float)a.x), lanes_splat((float)a.y), lanes_splat((float)a.z)};
}

static inline VectorLanes vector_lanes_add(VectorLanes a, VectorLanes b)
{
    return (VectorLanes){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline VectorLanes vector_lanes_subtract(VectorLanes a, VectorLanes b)
{
    return (VectorLanes){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline VectorLanes vector_lanes_scale(VectorLanes a, FloatLanes factor)
{
    return (VectorLanes){a.x * factor, a.y * factor, a.z * factor};
}

static inline FloatLanes vector_lanes_dot(VectorLanes a, VectorLanes b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline VectorLanes vector_lanes_cross(VectorLanes a, VectorLanes b)
{
    return (VectorLanes){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* A matrix, given by its rows, times a vector. */
static inline VectorLanes vector_lanes_apply(const VectorLanes rows[3], VectorLanes a)
{
    return (VectorLanes){vector_lanes_dot(rows[0], a), vector_lanes_dot(rows[1], a),
                         vector_lanes_dot(rows[2], a)};
}

#endif
