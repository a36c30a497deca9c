/* Shading a solid under a frame's lights. For *_kernel.c files only. */
#ifndef GRAVITTY_RENDER_LIGHTING_LANES_H
#define GRAVITTY_RENDER_LIGHTING_LANES_H

#include "render/lighting.h"
#include "render/tile_lanes.h"

enum {
    MAX_SHADOWS = 8 /* On one solid, from one lamp. */
};

/* Cool, so that night sides stand apart from the warm day sides. */
static const LinearRgb AMBIENT_LIGHT = {0.07f, 0.08f, 0.115f};
static const float TWILIGHT = 0.2f; /* How far light wraps past the terminator. */
static const float GLOSS = 0.30f;
static const float RIM_LIGHT = 0.9f; /* What an atmosphere scatters round a backlit limb. */

/* The casters that may darken one solid. */
typedef struct Shadows {
    uint16_t casters[MAX_LIGHTS][MAX_SHADOWS];
    size_t counts[MAX_LIGHTS];
} Shadows;

typedef struct SurfacePoints {
    VectorLanes position;
    VectorLanes normal;
    VectorLanes sight; /* From the eye, of length 1. */
} SurfacePoints;

static inline VectorLanes load_casters(const Lamp *lamp, size_t first)
{
    return (VectorLanes){lanes_load(lamp->caster_x + first), lanes_load(lamp->caster_y + first),
                         lanes_load(lamp->caster_z + first)};
}

/* For a solid within `radius` of `center`. The sphere numbered `self` is left out. */
static inline void shadows_find(Shadows *shadows, const Lighting *lighting, vec3s center,
                                float radius, size_t self)
{
    for (size_t i = 0; i < lighting->lamp_count; i++) {
        const Lamp *lamp = &lighting->lamps[i];
        const vec3s offset = vec3f_subtract(center, lamp->position);
        const float distance = max_float(vec3f_length(offset), NEAREST_DEPTH);
        const VectorLanes axis = vector_lanes_splat(vec3f_scale(offset, 1.0f / distance));
        size_t count = 0;
        for (size_t first = 0; first < lamp->caster_count; first += LANES) {
            const VectorLanes caster = load_casters(lamp, first);
            const FloatLanes along = vector_lanes_dot(caster, axis);
            const VectorLanes aside =
                vector_lanes_subtract(caster, vector_lanes_scale(axis, along));
            const FloatLanes reach = lanes_load(lamp->caster_radius + first) + LAMP_RADIUS +
                                     along * ((radius - LAMP_RADIUS) / distance);
            uint32_t found = lanes_bits((along > 0.0f) & (along < distance) &
                                        (vector_lanes_dot(aside, aside) < reach * reach));
            for (; found && count < MAX_SHADOWS; found &= found - 1) {
                const size_t slot = first + (size_t)__builtin_ctz(found);
                if (slot < lamp->caster_count && lamp->caster_index[slot] != self) {
                    shadows->casters[i][count++] = (uint16_t)slot;
                }
            }
        }
        shadows->counts[i] = count;
    }
}

/* How much of the lamp is seen past one caster, from `1 / nearness` away in `direction`. */
static inline FloatLanes past_caster(const Lamp *lamp, size_t slot, VectorLanes direction,
                                     FloatLanes nearness)
{
    const VectorLanes caster =
        vector_lanes_splat(vec3f(lamp->caster_x[slot], lamp->caster_y[slot], lamp->caster_z[slot]));
    const float radius = lamp->caster_radius[slot];
    const FloatLanes along = vector_lanes_dot(caster, direction);
    const VectorLanes aside = vector_lanes_subtract(caster, vector_lanes_scale(direction, along));
    const FloatLanes blur =
        LAMP_RADIUS * lanes_clamp(1.0f - along * nearness, 0.0f, 1.0f) + 0.03f * radius + 1e-9f;
    const FloatLanes miss = lanes_sqrt(vector_lanes_dot(aside, aside)) - radius;
    /* A caster smaller than the lamp hides only part of it. */
    const FloatLanes deepest = lanes_min(radius * radius / (blur * blur), lanes_splat(1.0f));
    return 1.0f - deepest * lanes_smooth(0.5f - 0.5f * miss / blur);
}

static inline ColorLanes shade(const Lighting *lighting, const Shadows *shadows,
                               const SurfacePoints *points, ColorLanes albedo)
{
    const FloatLanes facing = -vector_lanes_dot(points->normal, points->sight);
    const FloatLanes grazing = (1.0f - facing) * (1.0f - facing);
    ColorLanes diffuse =
        colors_from(AMBIENT_LIGHT, 0.6f + 0.9f * facing * facing - 0.5f * points->normal.y);
    ColorLanes shine = {0};
    for (size_t i = 0; i < lighting->lamp_count; i++) {
        const Lamp *lamp = &lighting->lamps[i];
        const VectorLanes offset =
            vector_lanes_subtract(points->position, vector_lanes_splat(lamp->position));
        const FloatLanes nearness = 1.0f / lanes_sqrt(vector_lanes_dot(offset, offset) + 1e-12f);
        const VectorLanes direction = vector_lanes_scale(offset, nearness);
        FloatLanes seen = lanes_splat(1.0f);
        for (size_t k = 0; k < shadows->counts[i]; k++) {
            seen *= past_caster(lamp, shadows->casters[i][k], direction, nearness);
        }

        const FloatLanes incidence = -vector_lanes_dot(points->normal, direction);
        const FloatLanes wrapped = lanes_clamp((incidence + TWILIGHT) / (1 + TWILIGHT), 0, 1);
        const FloatLanes lit = seen * wrapped * lanes_smooth(wrapped * (0.4f / TWILIGHT));
        const FloatLanes backlit = -vector_lanes_dot(points->sight, direction);
        const FloatLanes rim = RIM_LIGHT * seen * grazing * lanes_clamp(backlit, 0.0f, 1.0f) *
                               lanes_clamp(incidence + 0.6f, 0.0f, 1.0f);
        FloatLanes glint = lanes_clamp(2.0f * incidence * facing + backlit, 0.0f, 1.0f);
        for (int squaring = 0; squaring < 4; squaring++) {
            glint = lanes_keep(glint > 1e-3f, glint * glint);
        }
        diffuse = colors_add(diffuse, colors_from(lamp->color, lit + rim));
        shine = colors_add(shine, colors_from(lamp->color, GLOSS * (glint * lit + 0.3f * rim)));
    }
    return (ColorLanes){albedo.red * diffuse.red + shine.red,
                        albedo.green * diffuse.green + shine.green,
                        albedo.blue * diffuse.blue + shine.blue};
}

#endif
