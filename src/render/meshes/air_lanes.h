/* A globe's atmosphere: a blue haze that is thickest at the limb and on the day side. For
 * *_kernel.c files only. */
#ifndef GRAVITTY_RENDER_MESHES_AIR_LANES_H
#define GRAVITTY_RENDER_MESHES_AIR_LANES_H

#include "render/meshes/meshes_kernel.h"
#include "render/meshes/sight_lanes.h"

static const LinearRgb SKY = {0.30f, 0.58f, 1.0f}; /* As sRGB. */
static const float AIR_HEIGHT = 0.09f;             /* In radii. */

/* For a line of sight that passes `aside` from the centre, in radii. */
static inline FloatLanes air_opacity(VectorLanes aside, vec3s to_sun)
{
    const FloatLanes square = vector_lanes_dot(aside, aside);
    const FloatLanes thick =
        lanes_clamp((1.0f + AIR_HEIGHT - lanes_sqrt(square)) / AIR_HEIGHT, 0.0f, 1.0f);
    const FloatLanes limb = lanes_min(square * square, lanes_splat(1.0f));
    const FloatLanes day = ramp(vector_lanes_dot(aside, vector_lanes_splat(to_sun)), -0.7f, 0.5f);
    return thick * thick * thick * (0.04f + 0.2f * limb + 0.5f * limb * limb * limb) *
           (0.25f + 0.75f * day);
}

static inline void draw_air(const MeshScene *scene, const Frame *frame, Tile *tile)
{
    const Air *air = &frame->snapshot->meshes.air;
    const VectorLanes center = vector_lanes_splat(scene->air_center);
    const float top = (1.0f + AIR_HEIGHT) * air->radius;
    for (int y = tile->box.top; y < tile->box.bottom; y++) {
        for (int x = tile->box.left; x < tile->box.right; x += LANES) {
            const VectorLanes sight = vector_lanes_unit(ray_through(frame, x, y));
            const FloatLanes along = vector_lanes_dot(center, sight);
            const VectorLanes aside =
                vector_lanes_subtract(vector_lanes_scale(sight, along), center);
            const FloatLanes inside = top * top - vector_lanes_dot(aside, aside);
            const IntLanes within = (inside > 0.0f) & (along > 0.0f) & in_columns(tile->box, x);
            if (!lanes_bits(within)) {
                continue;
            }
            tile_open(tile);
            const int offset = tile_offset(tile, x, y);
            const FloatLanes depth = (along - lanes_sqrt(lanes_keep(within, inside))) * sight.z;
            const IntLanes seen = within & (lanes_load(tile->nearness + offset) * depth < 1.0f);
            const FloatLanes opacity = air_opacity(
                vector_lanes_scale(aside, lanes_splat(1.0f / air->radius)), scene->to_sun);
            const FloatLanes veil = lanes_keep(seen, air->density * opacity);
            tile_tint(tile, (Claim){offset, veil, 1.0f - veil},
                      colors_from(SKY, lanes_splat(1.0f)));
        }
    }
}

#endif
