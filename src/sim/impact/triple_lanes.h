/* Vectors in space, a lane each. For *_kernel.c files only. */
#ifndef GRAVITTY_SIM_IMPACT_TRIPLE_LANES_H
#define GRAVITTY_SIM_IMPACT_TRIPLE_LANES_H

#include "base/lanes.h"
#include "sim/vector.h"

typedef struct Triple {
    FloatLanes x, y, z;
} Triple;

static inline Triple triple_splat(Vector a)
{
    return (Triple){lanes_splat((float)a.x), lanes_splat((float)a.y), lanes_splat((float)a.z)};
}

static inline Triple triple_add(Triple a, Triple b)
{
    return (Triple){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Triple triple_subtract(Triple a, Triple b)
{
    return (Triple){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Triple triple_scale(Triple a, FloatLanes factor)
{
    return (Triple){a.x * factor, a.y * factor, a.z * factor};
}

static inline FloatLanes triple_dot(Triple a, Triple b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Triple triple_cross(Triple a, Triple b)
{
    return (Triple){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* A matrix, given by its rows, times a vector. */
static inline Triple triple_apply(const Triple rows[3], Triple a)
{
    return (Triple){triple_dot(rows[0], a), triple_dot(rows[1], a), triple_dot(rows[2], a)};
}

#endif
