/* View-ray arithmetic for the mesh pass. For *_kernel.c files only. */
#ifndef GRAVITTY_RENDER_MESHES_SIGHT_LANES_H
#define GRAVITTY_RENDER_MESHES_SIGHT_LANES_H

#include "render/tile_lanes.h"

static inline VectorLanes vector_lanes_select(IntLanes mask, VectorLanes yes, VectorLanes no)
{
    return (VectorLanes){lanes_select(mask, yes.x, no.x), lanes_select(mask, yes.y, no.y),
                         lanes_select(mask, yes.z, no.z)};
}

static inline VectorLanes vector_lanes_unit(VectorLanes a)
{
    return vector_lanes_scale(a, 1.0f / lanes_sqrt(vector_lanes_dot(a, a) + 1e-20f));
}

static inline VectorLanes along_axes(const vec3s axes[3], VectorLanes a)
{
    return (VectorLanes){vector_lanes_dot(a, vector_lanes_splat(axes[0])),
                         vector_lanes_dot(a, vector_lanes_splat(axes[1])),
                         vector_lanes_dot(a, vector_lanes_splat(axes[2]))};
}

/* 0 at `from`, 1 at `to`, and flat at both. */
static inline FloatLanes ramp(FloatLanes value, float from, float to)
{
    return lanes_smooth((value - from) * (1.0f / (to - from)));
}

#endif
