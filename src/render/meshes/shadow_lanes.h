/* Reading the shadow map. For *_kernel.c files only. */
#ifndef GRAVITTY_RENDER_MESHES_SHADOW_LANES_H
#define GRAVITTY_RENDER_MESHES_SHADOW_LANES_H

#include "render/meshes/fragment_lanes.h"

/* Where some points lie in the shadow map. */
typedef struct ShadowProbe {
    IntLanes texel;
    FloatLanes across, down; /* To the next texels. */
    FloatLanes nearness;
    FloatLanes strength; /* Shadows fade towards the map's edge. */
} ShadowProbe;

/* The point is lifted off its surface, so as not to shade itself. */
SPECIALIZED ShadowProbe probe_shadow(const ShadowMap *map, const Fragment *fragment)
{
    const int side = map->frame.spec.width;
    const VectorLanes lifted =
        vector_lanes_along(vector_lanes_scale(fragment->ray, fragment->depth), fragment->normal,
                           lanes_splat(1.6f * map->texel));
    const VectorLanes seen = vector_lanes_along(along_axes(map->axes, lifted),
                                                vector_lanes_splat(map->origin), lanes_splat(1.0f));
    const FloatLanes nearness = 1.0f / lanes_max(seen.z - map->texel, lanes_splat(NEAREST_DEPTH));
    const FloatLanes u = map->frame.focal_x * seen.x * nearness;
    const FloatLanes v = map->frame.focal_y * seen.y * nearness;
    const float half = map->frame.center_x;
    const FloatLanes column = lanes_clamp(u + (half - 0.5f), 0.0f, (float)side - 1.01f);
    const FloatLanes row = lanes_clamp(v + (half - 0.5f), 0.0f, (float)side - 1.01f);
    return (ShadowProbe){.texel = lanes_to_int(row) * side + lanes_to_int(column),
                         .across = column - lanes_from_int(lanes_to_int(column)),
                         .down = row - lanes_from_int(lanes_to_int(row)),
                         .nearness = nearness,
                         .strength =
                             ramp(lanes_max(lanes_abs(u), lanes_abs(v)), half, 0.85f * half)};
}

/* How much of the sun is seen. */
SPECIALIZED FloatLanes sunshine(const ShadowMap *map, const ShadowProbe *probe)
{
    FloatLanes dark[4];
    lanes_gather_pairs(map->nearness.items, probe->texel, &dark[0]);
    lanes_gather_pairs(map->nearness.items + map->frame.spec.width, probe->texel, &dark[2]);
    for (size_t i = 0; i < 4; i++) {
        dark[i] = lanes_keep(dark[i] > probe->nearness, probe->strength);
    }
    return 1.0f - lanes_mix(lanes_mix(dark[0], dark[1], probe->across),
                            lanes_mix(dark[2], dark[3], probe->across), probe->down);
}

#endif
