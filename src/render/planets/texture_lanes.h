/* What the planets' surfaces are made from. Points are on the unit sphere, with z to the pole. For
 * *_kernel.c files only. */
#ifndef GRAVITTY_RENDER_PLANETS_TEXTURE_LANES_H
#define GRAVITTY_RENDER_PLANETS_TEXTURE_LANES_H

#include "render/noise_lanes.h"
#include "render/planets/planet.h"

/* Octaves of noise, from features of this size down. */
typedef struct Spectrum {
    float size;
    float gain; /* From each octave to the next. */
    int octaves;
    float offset; /* Tells it from the planet's other noises. */
} Spectrum;

typedef struct Craters {
    VectorLanes slope; /* The gradient of their height. */
    FloatLanes ejecta; /* How much paler the ground is for them. */
} Craters;

static inline FloatLanes ramp(FloatLanes value, float from, float to)
{
    return lanes_smooth((value - from) * (1.0f / (to - from)));
}

static inline ColorLanes colors_of(LinearRgb color)
{
    return colors_from(color, lanes_splat(1.0f));
}

static inline ColorLanes colors_towards(ColorLanes from, LinearRgb to, FloatLanes amount)
{
    return (ColorLanes){from.red + (to.red - from.red) * amount,
                        from.green + (to.green - from.green) * amount,
                        from.blue + (to.blue - from.blue) * amount};
}

static inline ColorLanes colors_mix(ColorLanes from, ColorLanes to, FloatLanes amount)
{
    return (ColorLanes){lanes_mix(from.red, to.red, amount),
                        lanes_mix(from.green, to.green, amount),
                        lanes_mix(from.blue, to.blue, amount)};
}

static inline ColorLanes colors_times(ColorLanes color, FloatLanes factor)
{
    return (ColorLanes){color.red * factor, color.green * factor, color.blue * factor};
}

/* The same brightest channel, with the others pushed down. */
static inline LinearRgb deepen(LinearRgb color)
{
    const LinearRgb hue = color_hue(color);
    return (LinearRgb){color.red * hue.red, color.green * hue.green, color.blue * hue.blue};
}

/* So that no two lattices line up. */
static inline VectorLanes turn_and_scale(VectorLanes a, float scale)
{
    return vector_lanes_scale((VectorLanes){0.8f * a.y + 0.6f * a.z,
                                            -0.8f * a.x + 0.36f * a.y - 0.48f * a.z,
                                            -0.6f * a.x - 0.48f * a.y + 0.64f * a.z},
                              lanes_splat(scale));
}

/* Mostly within 1 of zero. What is finer than the planet shows fades out. */
static __attribute__((noinline, unused)) FloatLanes fractal(const Planet *planet, VectorLanes point,
                                                            Spectrum spectrum)
{
    FloatLanes sum = {0};
    float amplitude = 0.8f;
    float size = spectrum.size;
    point = turn_and_scale(point, 1.0f / size);
    for (int octave = 0; octave < spectrum.octaves && size > planet->finest; octave++) {
        const float fade = min_float(size / planet->finest - 1.0f, 1.0f);
        sum += amplitude * fade *
               noise((VectorLanes){point.x + planet->seed, point.y + spectrum.offset, point.z});
        point = turn_and_scale(point, 2.0f);
        amplitude *= spectrum.gain;
        size *= 0.5f;
    }
    return sum;
}

/* About how many radians a point is within the patches; not less than -0.25. */
static inline FloatLanes depth_in(PatchList patches, VectorLanes point)
{
    FloatLanes depth = lanes_splat(-0.25f);
    for (const MapPatch *patch = patches.items; patch < patches.items + patches.count; patch++) {
        const FloatLanes cosine = vector_lanes_dot(point, vector_lanes_splat(patch->center));
        depth = lanes_max(depth, (cosine - patch->cosine) * patch->per_sine);
    }
    return depth;
}

/* The same for the planet's map, or for one that is made up. */
static inline FloatLanes depth_in_map(const Planet *planet, VectorLanes point)
{
    return planet->globe.map == MAP_BY_CHANCE
               ? 0.22f * fractal(planet, point, (Spectrum){0.6f, 0.5f, 2, 11.0f}) - 0.03f
               : depth_in(planet_maps[planet->globe.map], point);
}

static inline FloatLanes hash_byte(BitLanes hash, int shift)
{
    return lanes_from_int((IntLanes)(hash >> shift & 255)) * (1.0f / 255.0f);
}

static inline IntLanes floor_of(FloatLanes value)
{
    const IntLanes whole = lanes_to_int(value);
    return whole + (value < lanes_from_int(whole));
}

/* Each cell of a lattice holds one ball, and there is a crater where that cuts the surface. Its
 * slope is given along the lattice's axes. */
static inline Craters crater_layer(VectorLanes point, uint32_t seed)
{
    const IntLanes x = floor_of(point.x);
    const IntLanes y = floor_of(point.y);
    const IntLanes z = floor_of(point.z);
    BitLanes hash =
        (BitLanes)x * 0x9e3779b1U + (BitLanes)y * 0x85ebca77U + (BitLanes)z * 0xc2b2ae3dU + seed;
    hash = (hash ^ hash >> 15) * 0x2c1b3c6dU;
    hash ^= hash >> 13;
    const FloatLanes reach = 0.2f + 0.3f * hash_byte(hash, 24); /* Of its ejecta. */
    const FloatLanes play = 1.0f - 2.0f * reach;
    const VectorLanes offset = {point.x - lanes_from_int(x) - reach - play * hash_byte(hash, 0),
                                point.y - lanes_from_int(y) - reach - play * hash_byte(hash, 8),
                                point.z - lanes_from_int(z) - reach - play * hash_byte(hash, 16)};
    const FloatLanes per_reach = 1.0f / reach;
    const FloatLanes way = vector_lanes_length(offset) * per_reach;
    const FloatLanes past_rim = ramp(way, 0.56f, 0.68f);
    const FloatLanes skirt = lanes_max(1.0f - way, lanes_splat(0.0f));
    const FloatLanes youth = hash_byte(hash * 0x9e3779b1U, 24);
    const FloatLanes steepness =
        lanes_mix(2.2f * ramp(way, 0.2f, 0.6f), -7.0f * skirt * skirt, past_rim);
    return (Craters){vector_lanes_scale(offset, steepness * per_reach * (0.3f + 0.7f * youth)),
                     youth * youth * youth * (2.4f * skirt * ramp(way, 0.3f, 0.6f)) -
                         0.12f * (1.0f - past_rim)};
}

/* Layers of ever smaller craters. Each lattice is turned from the last, and its slope is turned
 * back. */
static __attribute__((noinline, unused)) Craters craters_at(const Planet *planet, VectorLanes point,
                                                            int layers)
{
    Craters sum = {0};
    VectorLanes axes[] = {vector_lanes_splat(vec3f(1, 0, 0)), vector_lanes_splat(vec3f(0, 1, 0)),
                          vector_lanes_splat(vec3f(0, 0, 1))};
    float size = 0.4f;
    for (int layer = 0; layer < layers && size > 4.0f * planet->finest; layer++) {
        const float fade = min_float(size / (4.0f * planet->finest) - 1.0f, 1.0f);
        for (int axis = 0; axis < 3; axis++) {
            axes[axis] = turn_and_scale(axes[axis], 1.0f);
        }
        point = turn_and_scale(point, layer == 0 ? 1.0f / size : 1.6f);
        const Craters found =
            crater_layer(point, planet->globe.id * 977U + (uint32_t)layer * 7919U);
        sum.slope =
            vector_lanes_along(sum.slope, vector_lanes_apply(axes, found.slope), lanes_splat(fade));
        sum.ejecta += fade * found.ejecta;
        size /= 1.6f;
    }
    return sum;
}

/* Twists the surface about a point: by up to `turn` radians there, and by none from `reach` away.
 */
static inline VectorLanes swirl(VectorLanes point, vec3s center, float reach, float turn)
{
    const VectorLanes axis = vector_lanes_splat(center);
    const VectorLanes offset = vector_lanes_subtract(point, axis);
    const FloatLanes within = lanes_max(
        1.0f - vector_lanes_dot(offset, offset) * (1.0f / (reach * reach)), lanes_splat(0.0f));
    const FloatLanes tangent = 0.5f * turn * within * within * within; /* Of half the angle. */
    const VectorLanes across = vector_lanes_cross(axis, point);
    const FloatLanes sine = 2.0f * tangent / (1.0f + tangent * tangent);
    return vector_lanes_along(vector_lanes_along(point, across, sine),
                              vector_lanes_cross(axis, across), sine * tangent);
}

#endif
