/* Procedural textures for a planet's surface, bare rock, and their glow when hot. Each is a
 * function of the position in the globe. For *_kernel.c files only. */
#ifndef GRAVITTY_RENDER_MESHES_TERRAIN_LANES_H
#define GRAVITTY_RENDER_MESHES_TERRAIN_LANES_H

#include "render/meshes/rock_lanes.h"
#include "render/meshes/sight_lanes.h"

static const LinearRgb DEEP_SEA = {0.004f, 0.035f, 0.17f};
static const LinearRgb SHALLOWS = {0.015f, 0.20f, 0.34f};
static const LinearRgb FOREST = {0.035f, 0.16f, 0.03f};
static const LinearRgb DESERT = {0.48f, 0.33f, 0.13f};
static const LinearRgb MOUNTAIN = {0.17f, 0.12f, 0.07f};
static const LinearRgb SNOW = {0.80f, 0.84f, 0.88f};
static const LinearRgb GREY_ROCK = {0.2f, 0.195f, 0.195f};
static const LinearRgb MANTLE = {0.22f, 0.16f, 0.125f};
static const LinearRgb CHARRED = {0.035f, 0.025f, 0.022f};
static const LinearRgb TOWN_LIGHT = {1.0f, 0.55f, 0.16f};

/* Features to a radius. */
static const float CONTINENTS = 1.7f;
static const float ROCK_GRAIN = 4.5f;
static const float WEATHER = 3.1f;

static const float SEA_LEVEL = 0.06f;
static const float CRACK_WIDTH = 0.022f; /* In radii. */

static const float COOLEST_GLOW = 0.08f;
static const float HOTTEST_SPLIT =
    1.26f; /* No part of a piece is hotter than this times its heat. */

/* What the facets in some pixels say of them. */
typedef struct Ground {
    VectorLanes place;  /* In the globe's axes and radii; on a broken face, only the two nearest its
                           plane. */
    VectorLanes to_sun; /* In the same axes. */
    FloatLanes pattern;
    IntLanes crust;
    IntLanes broken; /* A pixel that holds nothing is neither. */
    IntLanes earth;
    FloatLanes heat;
    FloatLanes inland; /* From the nearest broken edge, in radii. */
} Ground;

typedef struct Finish {
    ColorLanes albedo;
    ColorLanes emitted;
    FloatLanes relief; /* What slopes add to the cosine of the sun's angle. */
    FloatLanes gloss;
    FloatLanes towns;
} Finish;

static inline ColorLanes colors_mix(ColorLanes from, LinearRgb to, FloatLanes amount)
{
    return (ColorLanes){from.red + (to.red - from.red) * amount,
                        from.green + (to.green - from.green) * amount,
                        from.blue + (to.blue - from.blue) * amount};
}

static inline ColorLanes colors_select(IntLanes mask, ColorLanes yes, ColorLanes no)
{
    return (ColorLanes){lanes_select(mask, yes.red, no.red),
                        lanes_select(mask, yes.green, no.green),
                        lanes_select(mask, yes.blue, no.blue)};
}

/* Red comes first, then green, then blue, as in anything hot. */
static inline ColorLanes incandescence(FloatLanes heat)
{
    const FloatLanes t = lanes_max(heat - COOLEST_GLOW, lanes_splat(0.0f));
    const FloatLanes square = t * t;
    return (ColorLanes){2.1f * square, square * (0.07f + 0.50f * square),
                        0.085f * square * square * square + 0.004f * square};
}

/* Paints over the rock, in the lanes that are a planet's crust. */
static inline void paint_earth(Finish *finish, const Ground *ground, FloatLanes height,
                               FloatLanes weather, FloatLanes speckle)
{
    const FloatLanes one = lanes_splat(1.0f);
    const FloatLanes latitude = lanes_abs(ground->place.z);
    const FloatLanes land = ramp(height, SEA_LEVEL - 0.008f, SEA_LEVEL + 0.008f);
    const FloatLanes dry =
        ramp(height - 0.5f * weather - lanes_abs(latitude - 0.35f), -0.15f, 0.3f);
    const FloatLanes ice = ramp(latitude + 0.16f * height, 0.90f, 0.92f);
    const FloatLanes cloud = 0.92f * ramp(weather, 0.12f, 0.6f);

    ColorLanes soil = colors_mix(colors_from(FOREST, one), DESERT, dry);
    soil = colors_mix(soil, MOUNTAIN, ramp(height, 0.42f, 0.62f));
    const ColorLanes sea =
        colors_mix(colors_from(DEEP_SEA, one), SHALLOWS, ramp(height, -0.16f, SEA_LEVEL + 0.04f));
    ColorLanes color = {lanes_mix(sea.red, soil.red, land), lanes_mix(sea.green, soil.green, land),
                        lanes_mix(sea.blue, soil.blue, land)};
    color = colors_mix(color, SNOW, lanes_max(ice, cloud));

    const IntLanes surface = ground->crust & ground->earth;
    const FloatLanes open = lanes_keep(surface, (1.0f - ice) * (1.0f - cloud));
    finish->albedo = colors_select(surface, color, finish->albedo);
    finish->relief *= lanes_select(surface, 0.6f * land * open, one);
    finish->gloss = open * (1.0f - land);
    finish->towns = open * land * ramp(height, 0.38f, 0.1f) * ramp(speckle, 0.35f, 0.8f);
}

/* Continents run on from piece to piece, so the crust needs noise in space. */
static inline Grain crust_grain(const Ground *ground, VectorLanes shift, float detail, bool sunlit)
{
    const FloatLanes scale =
        lanes_select(ground->earth, lanes_splat(CONTINENTS), lanes_splat(ROCK_GRAIN));
    const VectorLanes point =
        vector_lanes_subtract(vector_lanes_scale(ground->place, scale), shift);
    const VectorLanes sky = {WEATHER * ground->place.x + shift.x, WEATHER * ground->place.y,
                             1.9f * WEATHER * ground->place.z + shift.y};
    Grain grain = {.height = fbm(point, 0.0f, ROCK_GRAIN * detail)};
    if (sunlit) {
        const VectorLanes sunward =
            vector_lanes_along(point, ground->to_sun, lanes_splat(RISE_STEP));
        grain.rise = fbm(sunward, 0.0f, ROCK_GRAIN * detail) - grain.height;
    }
    if (lanes_bits(ground->crust &
                   (ground->earth | (ground->heat > COOLEST_GLOW / HOTTEST_SPLIT)))) {
        grain.weather = fbm(sky, 0.0f, WEATHER * detail);
    }
    return grain;
}

/* `finest` is a pixel's width in radii. The rise is right only where there is `sun`. */
static inline Grain terrain_grain(const Ground *ground, float finest, IntLanes sun)
{
    const VectorLanes shift = {97.0f * ground->pattern, 31.0f * ground->pattern, {0}};
    const float detail = 2.2f * finest;
    Grain grain = {0};
    if (lanes_bits(ground->broken)) {
        const PlaneLanes at = {ROCK_GRAIN * ground->place.x + shift.y,
                               ROCK_GRAIN * ground->place.y};
        grain =
            rock_grain(at, (PlaneLanes){ground->to_sun.x, ground->to_sun.y}, ROCK_GRAIN * detail);
    }
    if (lanes_bits(ground->crust)) {
        const Grain crust = crust_grain(ground, shift, detail, lanes_bits(ground->crust & sun));
        grain = (Grain){lanes_select(ground->crust, crust.height, grain.height),
                        lanes_select(ground->crust, crust.rise, grain.rise),
                        lanes_select(ground->crust, crust.weather, grain.weather)};
    }
    return grain;
}

static inline Finish terrain_finish(const Ground *ground, Grain grain, float finest)
{
    const IntLanes surface = ground->crust & ground->earth;
    const FloatLanes height = grain.height, weather = grain.weather;
    const FloatLanes shade = 1.0f + 0.55f * height;
    Finish finish = {
        .albedo =
            colors_select(ground->earth, colors_from(MANTLE, shade), colors_from(GREY_ROCK, shade)),
        .relief = -1.6f * grain.rise,
    };
    if (lanes_bits(surface)) {
        paint_earth(
            &finish, ground, height, weather,
            noise(vector_lanes_scale(ground->place, lanes_splat(min_float(70.0f, 0.4f / finest)))));
    }

    /* Rock is hottest along its veins, and cools first at its edges. Crust splits and burns. */
    const FloatLanes vein =
        lanes_max(1.0f - 2.2f * lanes_abs(weather + 0.5f * height), (FloatLanes){0});
    const FloatLanes rim = 1.0f - ramp(ground->inland, 0.0f, CRACK_WIDTH);
    const FloatLanes molten = ramp(ground->heat + 0.3f * height, 0.45f, 1.3f);
    const FloatLanes bare = (0.2f + 0.36f * molten + 0.7f * vein * vein) * (1.0f - 0.4f * rim);
    const FloatLanes split =
        lanes_max(HOTTEST_SPLIT * rim * rim, ramp(ground->heat, 0.55f, 1.1f) * bare);
    const FloatLanes burnt = ramp(ground->heat + 0.25f * height, 0.25f, 0.7f);
    finish.emitted = incandescence(ground->heat * lanes_select(ground->crust, split, bare));
    finish.albedo = colors_mix(finish.albedo, CHARRED, 0.85f * burnt);
    finish.gloss *= 1.0f - burnt;
    finish.towns *= ramp(ground->heat, 0.15f, 0.0f);
    return finish;
}

#endif
