/* Shading a planet from near by. For *_kernel.c files only. */
#ifndef GRAVITTY_RENDER_PLANETS_PLANET_LANES_H
#define GRAVITTY_RENDER_PLANETS_PLANET_LANES_H

#include "render/lighting_lanes.h"
#include "render/planets/ring_lanes.h"
#include "render/planets/surface_lanes.h"

/* Enough to make out the night side, which is often the one that faces the camera. */
static const LinearRgb STARLIGHT = {0.03f, 0.038f, 0.062f};
static const LinearRgb TOWN_LIGHT = {0.9f, 0.5f, 0.14f};
static const float LAMP_TINT = 0.35f; /* How much of a star's colour the eye does not discount. */
static const float DAYLIGHT = 0.92f;
static const float RING_SHADE = 0.92f;

/* Drawn in flat tones, the light is one of these. */
static const float NIGHT_TONE = 0.1f;
static const float DUSK_TONE = 0.45f;
static const float ALBEDO_TONES = 6.0f;

/* How much light gets through the rings to a point of the planet. */
static inline FloatLanes past_rings(const Planet *planet, VectorLanes normal, VectorLanes to_lamp)
{
    const VectorLanes pole = vector_lanes_splat(planet->axes[2]);
    const FloatLanes climb = vector_lanes_dot(to_lamp, pole);
    const FloatLanes steepness = lanes_max(lanes_abs(climb), lanes_splat(1e-3f));
    const FloatLanes way = -vector_lanes_dot(normal, pole) * climb / (steepness * steepness);
    const FloatLanes place =
        ring_place(&planet->globe, vector_lanes_length(vector_lanes_along(normal, to_lamp, way)));
    const FloatLanes blur = 0.015f + min_float(planet->finest, 0.1f) / steepness;
    return 1.0f - RING_SHADE * lanes_keep(way > 0.0f, ring_opacity(place, blur));
}

/* What the lamps give a point. */
typedef struct Daylight {
    ColorLanes diffuse;
    FloatLanes air; /* How well lit the air above it is. */
    FloatLanes glint;
} Daylight;

static inline Daylight gather_light(const Planet *planet, const Frame *frame,
                                    const Lighting *lighting, const Shadows *shadows,
                                    const SurfacePoints *points, VectorLanes bent)
{
    const float dusk = 0.02f + 0.1f * planet->globe.atmosphere;
    const FloatLanes facing = -vector_lanes_dot(points->normal, points->sight);
    Daylight day = {0};
    for (size_t i = 0; i < lighting->lamp_count; i++) {
        const Lamp *lamp = &lighting->lamps[i];
        const VectorLanes offset =
            vector_lanes_subtract(points->position, vector_lanes_splat(lamp->position));
        const FloatLanes nearness = 1.0f / lanes_sqrt(vector_lanes_dot(offset, offset) + 1e-12f);
        const VectorLanes direction = vector_lanes_scale(offset, nearness);
        const VectorLanes to_lamp = vector_lanes_scale(offset, -nearness);
        const float strength = DAYLIGHT * brightest_channel(lamp->color);
        FloatLanes seen = lanes_splat(strength);
        for (size_t k = 0; k < shadows->counts[i]; k++) {
            seen *= past_caster(lamp, shadows->casters[i][k], direction, nearness);
        }
        if (frame->look.shadows && globe_has_rings(&planet->globe)) {
            seen *= past_rings(planet, points->normal, to_lamp);
        }
        const FloatLanes level = vector_lanes_dot(points->normal, to_lamp);
        const FloatLanes incidence =
            lanes_clamp(vector_lanes_dot(bent, to_lamp) + dusk, 0.0f, 1.0f);
        /* Dust and cloud throw light back, so it falls off more slowly than the cosine. */
        const FloatLanes lit =
            seen * ramp(level, -dusk - 0.05f, 0.12f) * incidence * 2.1f / (incidence + 1.1f);
        const LinearRgb tint = whiten(color_hue(lamp->color), 1.0f - LAMP_TINT);
        FloatLanes glint = lanes_clamp(
            2.0f * level * facing + vector_lanes_dot(points->sight, to_lamp), 0.0f, 1.0f);
        for (int squaring = 0; squaring < 5; squaring++) {
            glint = lanes_keep(glint > 1e-3f, glint * glint);
        }
        day.diffuse = colors_add(day.diffuse, colors_from(tint, lit));
        day.air += seen * ramp(level, -0.3f, 0.5f);
        day.glint += glint * lit;
    }
    return day;
}

/* A few flat tones, which change only along their borders. */
static inline ColorLanes in_flat_tones(const Planet *planet, ColorLanes albedo, FloatLanes light)
{
    const FloatLanes tone =
        lanes_select(light > 0.62f, lanes_splat(1.05f),
                     lanes_select(light > 0.2f, lanes_splat(DUSK_TONE), lanes_splat(NIGHT_TONE)));
    const FloatLanes sum = albedo.red + albedo.green + albedo.blue;
    const FloatLanes step =
        (lanes_from_int(lanes_to_int(lanes_sqrt(sum * (1.0f / 3.0f)) * ALBEDO_TONES)) + 0.5f) *
        (1.0f / ALBEDO_TONES);
    const LinearRgb color = planet->globe.color;
    const ColorLanes own = colors_from(
        color, 3.0f * step * step / max_float(color.red + color.green + color.blue, 1e-3f));
    if (planet->globe.surface != PLANET_OCEAN) {
        return colors_times(own, tone);
    }
    const FloatLanes one = lanes_splat(1.0f);
    ColorLanes ground = colors_towards(colors_of(scale_color(deepen(color), 0.3f)), GRASS,
                                       lanes_keep(albedo.green > albedo.blue, one));
    ground = colors_towards(ground, SNOW, lanes_keep(albedo.blue + albedo.red > 1.0f, one));
    return colors_times(ground, tone);
}

static __attribute__((noinline)) ColorLanes shade_planet(const Planet *planet, const Frame *frame,
                                                         const Lighting *lighting,
                                                         const Shadows *shadows,
                                                         const SurfacePoints *points)
{
    const VectorLanes axes[] = {vector_lanes_splat(planet->axes[0]),
                                vector_lanes_splat(planet->axes[1]),
                                vector_lanes_splat(planet->axes[2])};
    const VectorLanes point = vector_lanes_apply(axes, points->normal);
    const Ground ground = ground_at(planet, point);
    if (frame->spec.shading != SHADING_SMOOTH) {
        const Daylight day = gather_light(planet, frame, lighting, shadows, points, points->normal);
        return in_flat_tones(planet, ground.albedo, day.diffuse.green);
    }
    VectorLanes bent =
        vector_lanes_scale(points->normal, 1.0f + vector_lanes_dot(ground.slope, point));
    bent = vector_lanes_along(bent, axes[0], -ground.slope.x);
    bent = vector_lanes_along(bent, axes[1], -ground.slope.y);
    bent = vector_lanes_along(bent, axes[2], -ground.slope.z);
    const Daylight day = gather_light(planet, frame, lighting, shadows, points, bent);

    const FloatLanes facing =
        lanes_clamp(-vector_lanes_dot(points->normal, points->sight), 0.0f, 1.0f);
    const FloatLanes limb = 1.0f - facing;
    const ColorLanes light = colors_add(day.diffuse, colors_from(STARLIGHT, 0.6f + facing));
    ColorLanes seen = {ground.albedo.red * light.red, ground.albedo.green * light.green,
                       ground.albedo.blue * light.blue};
    seen =
        colors_add(seen, colors_from((LinearRgb){0.17f, 0.18f, 0.17f}, ground.water * day.glint));
    seen = colors_add(seen, colors_from(TOWN_LIGHT, ground.lamps * ramp(day.air, 0.3f, 0.05f)));

    /* Towards the limb there is more air to look through. A giant's darkens it first. */
    const float air = planet->globe.atmosphere;
    const float darkening = planet->globe.surface >= PLANET_CLOUD ? 0.65f : 0.0f;
    const FloatLanes veil = air * (0.025f + limb * limb * (0.25f + 0.65f * limb * limb));
    seen = colors_times(seen, 1.0f - darkening * limb * limb);
    return colors_mix(seen, colors_from(globe_sky(&planet->globe), 0.03f + 0.85f * day.air), veil);
}

#endif
