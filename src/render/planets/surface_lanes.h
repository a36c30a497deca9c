/* The planets' surfaces, each in shades of the planet's own colour. The numbers were chosen by eye.
 * For *_kernel.c files only. */
#ifndef GRAVITTY_RENDER_PLANETS_SURFACE_LANES_H
#define GRAVITTY_RENDER_PLANETS_SURFACE_LANES_H

#include "render/planets/texture_lanes.h"

typedef struct Ground {
    ColorLanes albedo;
    VectorLanes slope; /* The gradient of its height, along the planet's axes. */
    FloatLanes water;  /* How much of it mirrors the light. */
    FloatLanes lamps;  /* How bright its towns are by night. */
} Ground;

static const LinearRgb SNOW = {0.86f, 0.88f, 0.92f};
static const LinearRgb FOREST = {0.03f, 0.085f, 0.02f};
static const LinearRgb GRASS = {0.15f, 0.17f, 0.05f};
static const LinearRgb SAND = {0.52f, 0.35f, 0.16f};
static const LinearRgb SHALLOWS = {0.02f, 0.17f, 0.26f};

/* Streaks of pale dust from one young crater, which is where the Moon has Tycho. */
static inline FloatLanes crater_rays(const Planet *planet, VectorLanes point)
{
    const VectorLanes offset =
        vector_lanes_subtract(point, vector_lanes_splat(vec3f(0.718f, -0.140f, -0.682f)));
    const FloatLanes distance = vector_lanes_length(offset) + 1e-4f;
    const FloatLanes spokes = fractal(planet, vector_lanes_scale(offset, 1.0f / distance),
                                      (Spectrum){0.16f, 0.6f, 2, 5.0f});
    const FloatLanes near = ramp(distance, 0.9f, 0.0f);
    return near * near * (ramp(spokes, 0.0f, 0.7f) + ramp(distance, 0.16f, 0.03f));
}

static inline Ground rocky_ground(const Planet *planet, VectorLanes point)
{
    const LinearRgb color = planet->globe.color;
    const FloatLanes rough = fractal(planet, point, (Spectrum){0.22f, 0.66f, 7, 0.0f});
    const FloatLanes plain = ramp(depth_in_map(planet, point) + 0.085f * rough, -0.06f, 0.055f);
    const Craters craters = craters_at(planet, point, 8);
    const LinearRgb basalt = {0.33f * color.red, 0.35f * color.green, 0.4f * color.blue};
    const ColorLanes ground =
        colors_towards(colors_from(color, lanes_splat(0.78f)), basalt, 0.92f * plain);
    const FloatLanes pale =
        1.0f + 0.27f * rough + 0.5f * craters.ejecta + 0.55f * crater_rays(planet, point);
    return (Ground){colors_times(ground, pale),
                    .slope = vector_lanes_scale(craters.slope, 0.36f - 0.27f * plain)};
}

static inline Ground desert_ground(const Planet *planet, VectorLanes point)
{
    const LinearRgb color = planet->globe.color;
    const FloatLanes rough = fractal(planet, point, (Spectrum){0.25f, 0.68f, 7, 0.0f});
    const FloatLanes dust = fractal(planet, point, (Spectrum){0.5f, 0.55f, 4, 23.0f});
    const FloatLanes dark =
        ramp(depth_in_map(planet, point) + 0.15f * rough + 0.06f * dust, -0.17f, 0.08f);
    const FloatLanes ice =
        ramp(lanes_abs(point.z) + 0.022f * rough + 0.012f * dust, 0.935f, 0.955f);
    const Craters craters = craters_at(planet, point, 7);
    ColorLanes ground =
        colors_towards(colors_of(scale_color(color, 0.56f)),
                       (LinearRgb){0.86f * color.red, 1.2f * color.green, 1.3f * color.blue},
                       ramp(dust + 0.3f * rough, -0.5f, 0.8f));
    ground = colors_towards(ground, scale_color(whiten(color, 0.25f), 0.12f), 0.86f * dark);
    ground = colors_times(ground, 1.0f + 0.2f * rough + 0.3f * craters.ejecta);
    /* The north is smooth lowland, as it is on Mars. */
    const FloatLanes worn = 0.1f + 0.24f * ramp(point.z + 0.5f * dust, 0.5f, -0.2f);
    return (Ground){colors_towards(ground, SNOW, ice),
                    .slope = vector_lanes_scale(craters.slope, worn)};
}

/* Storms wind the clouds up, each way round in its own hemisphere. */
static inline FloatLanes cloud_cover(const Planet *planet, VectorLanes point)
{
    static const vec3s storms[] = {{{0.55f, -0.40f, 0.733f}},  {{-0.68f, 0.12f, 0.723f}},
                                   {{0.62f, 0.22f, -0.753f}},  {{-0.20f, -0.66f, -0.724f}},
                                   {{-0.42f, 0.56f, -0.714f}}, {{-0.62f, 0.70f, 0.354f}},
                                   {{-0.55f, -0.62f, 0.560f}}};
    const FloatLanes height = lanes_abs(point.z);
    for (size_t i = 0; i < COUNT_OF(storms); i++) {
        point = swirl(point, storms[i], 0.45f, storms[i].z > 0.0f ? -3.0f : 3.0f);
    }
    const FloatLanes gust =
        fractal(planet, point, (Spectrum){0.3f, 0.5f, 3, 40.0f + planet->drift});
    const VectorLanes blown = {point.x + 0.1f * gust, point.y - 0.08f * gust,
                               1.7f * point.z + 0.1f * gust};
    const FloatLanes clouds =
        fractal(planet, blown, (Spectrum){0.3f, 0.68f, 7, 70.0f + planet->drift});
    /* The horse latitudes are clear. */
    const FloatLanes clear = ramp(lanes_abs(height - 0.38f), 0.28f, 0.0f);
    return ramp(clouds - 0.34f * clear, -0.22f, 0.9f);
}

static inline Ground ocean_ground(const Planet *planet, VectorLanes point)
{
    const FloatLanes rough = fractal(planet, point, (Spectrum){0.13f, 0.62f, 6, 0.0f});
    const FloatLanes rain = fractal(planet, point, (Spectrum){0.2f, 0.7f, 6, 23.0f});
    const bool is_earth = planet->globe.map == MAP_EARTH;
    const FloatLanes height =
        depth_in_map(planet, point) + (is_earth ? 0.024f : 0.05f) * rough + 0.008f;
    const float shore = max_float(0.4f * planet->finest, 5e-4f);
    const FloatLanes land = ramp(height, -shore, shore);
    const FloatLanes latitude = lanes_abs(point.z);
    const FloatLanes dry =
        is_earth ? depth_in(earth_deserts, point) : 0.07f - 0.6f * lanes_abs(latitude - 0.4f);
    const FloatLanes ice = ramp(latitude + 0.02f * rain + 0.045f * land, 0.965f, 0.98f);

    ColorLanes soil =
        colors_towards(colors_of(FOREST), GRASS, ramp(rain + 3.5f * dry, -1.1f, 0.3f));
    soil = colors_towards(soil, SAND, ramp(dry + 0.06f * rain, -0.07f, 0.04f));
    soil = colors_times(soil, 1.0f + 0.25f * rough);
    const ColorLanes sea =
        colors_towards(colors_from(deepen(planet->globe.color), 0.2f + 0.02f * rain), SHALLOWS,
                       0.6f * ramp(height, -0.03f, 0.004f));
    const ColorLanes ground = colors_towards(colors_mix(sea, soil, land), SNOW, ice);

    const FloatLanes cover = cloud_cover(planet, point);
    const FloatLanes towns =
        ramp(fractal(planet, point, (Spectrum){0.03f, 1.0f, 3, 51.0f}) + 0.6f * rain, 0.55f, 1.5f);
    return (Ground){colors_towards(ground, SNOW, 0.95f * cover),
                    .water = (1.0f - land) * (1.0f - ice) * (1.0f - cover),
                    .lamps = is_earth ? towns * land * (1.0f - cover) * ramp(dry, 0.0f, -0.06f) *
                                            ramp(latitude, 0.88f, 0.75f)
                                      : lanes_splat(0.0f)};
}

/* Winds draw the clouds out along the parallels, and into chevrons. */
static inline Ground cloud_ground(const Planet *planet, VectorLanes point)
{
    const LinearRgb color = planet->globe.color;
    const FloatLanes lag = 1.1f * point.z * point.z;
    const FloatLanes gust =
        fractal(planet, point, (Spectrum){0.4f, 0.5f, 4, 40.0f + planet->drift});
    const VectorLanes blown = {point.x - lag * point.y, point.y + lag * point.x,
                               4.0f * point.z + 0.3f * gust};
    const FloatLanes streaks = fractal(planet, blown, (Spectrum){0.8f, 0.58f, 6, 0.0f});
    const ColorLanes deck =
        colors_towards(colors_from(color, lanes_splat(0.82f)), scale_color(deepen(color), 0.62f),
                       0.7f * ramp(streaks, 0.3f, -0.9f));
    return (Ground){
        .albedo = colors_towards(deck, whiten(color, 0.5f), 0.6f * ramp(streaks, 0.2f, 1.1f))};
}

/* From 0 in the pale zones to 1 in the belts, which lie as Jupiter's do. */
static inline FloatLanes belt_at(FloatLanes z, float edge)
{
    static const float belts[][3] = {{0.22f, 0.095f, 1.0f},  {-0.235f, 0.105f, 0.9f},
                                     {0.46f, 0.035f, 0.65f}, {-0.52f, 0.04f, 0.5f},
                                     {0.62f, 0.035f, 0.5f},  {-0.67f, 0.03f, 0.4f},
                                     {0.0f, 0.03f, 0.25f}};
    FloatLanes sum = {0};
    for (size_t i = 0; i < COUNT_OF(belts); i++) {
        sum +=
            belts[i][2] * ramp(lanes_abs(z - belts[i][0]), belts[i][1] + edge, belts[i][1] - edge);
    }
    return sum;
}

static inline FloatLanes stripes_at(const Planet *planet, FloatLanes z)
{
    return fractal(planet, (VectorLanes){z, 0.3f * z, 0.1f * z}, (Spectrum){0.07f, 0.7f, 4, 90.0f});
}

/* Eddies and storms push the belts about. A storm is wound up where z is stretched, so it is oval.
 */
static inline Ground banded_ground(const Planet *planet, VectorLanes point)
{
    static const float STRETCH = 1.7f;
    const LinearRgb color = planet->globe.color;
    const LinearRgb pale = scale_color(whiten(color, 0.45f), 0.84f);
    const LinearRgb zone = {0.95f * pale.red, 1.04f * pale.green, pale.blue};
    const float grey = 0.11f * (color.red + color.green + color.blue);
    const LinearRgb polar = {0.16f * color.red + grey, 0.16f * color.green + grey,
                             0.16f * color.blue + grey};
    const vec3s spot = vec3f(0.775f, -0.314f, -0.548f);
    VectorLanes tall = {point.x, point.y, STRETCH * point.z};
    const FloatLanes length = vector_lanes_length(tall);
    tall = vector_lanes_scale(tall, 1.0f / length);
    const FloatLanes from_spot = vector_lanes_distance(tall, vector_lanes_splat(spot));
    tall = vector_lanes_scale(swirl(tall, spot, 0.3f, 6.0f), length);

    const FloatLanes east =
        fractal(planet, tall, (Spectrum){0.16f, 0.5f, 4, 17.0f + planet->drift});
    const FloatLanes north =
        fractal(planet, tall, (Spectrum){0.16f, 0.5f, 4, 33.0f + planet->drift});
    const VectorLanes stirred = {tall.x + 0.15f * east, tall.y + 0.15f * north,
                                 1.6f * tall.z + 0.2f * (east - north)};
    const FloatLanes eddies = fractal(planet, stirred, (Spectrum){0.2f, 0.62f, 5, 0.0f});
    const FloatLanes rough =
        0.35f + 0.65f * belt_at(point.z, 0.09f) + ramp(lanes_abs(point.z), 0.6f, 0.95f);
    const FloatLanes z = tall.z * (1.0f / STRETCH) + rough * (0.045f * eddies + 0.022f * north);
    const FloatLanes stripes = stripes_at(planet, z);
    const FloatLanes belt =
        belt_at(z, 0.03f) * (0.8f + 0.5f * eddies) + 0.3f * stripes + 0.12f * eddies;

    ColorLanes cloud =
        colors_towards(colors_of(zone), scale_color(color, 0.68f), ramp(belt, -0.2f, 0.6f));
    cloud =
        colors_towards(cloud, scale_color(deepen(color), 0.33f), 0.9f * ramp(belt, 0.35f, 1.3f));
    cloud = colors_towards(
        cloud, polar, 0.8f * ramp(lanes_abs(z) + 0.08f * stripes + 0.08f * eddies, 0.55f, 0.98f));
    cloud = colors_towards(cloud, zone, 0.7f * ramp(from_spot, 0.17f, 0.135f));
    cloud =
        colors_towards(cloud, scale_color(deepen(deepen(whiten(color, 0.15f))), 0.66f),
                       (0.85f + 0.15f * eddies) * ramp(from_spot + 0.012f * eddies, 0.135f, 0.1f));
    return (Ground){.albedo = colors_times(cloud, 1.0f - 0.13f * eddies)};
}

static inline Ground hazy_ground(const Planet *planet, VectorLanes point)
{
    const LinearRgb color = planet->globe.color;
    const VectorLanes tall = {point.x, point.y, 5.0f * point.z};
    const FloatLanes z =
        point.z + 0.006f * fractal(planet, tall, (Spectrum){0.25f, 0.6f, 4, planet->drift});
    const FloatLanes belt = 0.6f * belt_at(0.8f * z, 0.08f) + 0.24f * stripes_at(planet, z);
    ColorLanes cloud =
        colors_towards(colors_of(scale_color(whiten(color, 0.14f), 0.88f)),
                       scale_color(deepen(color), 0.66f), 0.75f * ramp(belt, -0.3f, 1.0f));
    const LinearRgb polar = {0.42f * color.red, 0.52f * color.green,
                             0.3f * (color.blue + color.green)};
    cloud = colors_towards(cloud, polar, 0.75f * ramp(lanes_abs(z) + 0.1f * belt, 0.7f, 1.02f));
    return (Ground){.albedo = cloud};
}

static inline Ground ground_at(const Planet *planet, VectorLanes point)
{
    switch (planet->globe.surface) {
    case PLANET_ROCKY:
        return rocky_ground(planet, point);
    case PLANET_DESERT:
        return desert_ground(planet, point);
    case PLANET_OCEAN:
        return ocean_ground(planet, point);
    case PLANET_CLOUD:
        return cloud_ground(planet, point);
    case PLANET_BANDED:
        return banded_ground(planet, point);
    case PLANET_HAZY:
        return hazy_ground(planet, point);
    default:
        return (Ground){.albedo = colors_from(planet->globe.color, lanes_splat(0.85f))};
    }
}

#endif
