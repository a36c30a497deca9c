/* Fractal noise in a plane, for the flat faces of broken rock. One set of hashes gives two
 * patterns and a slope, at a quarter of the cost of noise in space. For *_kernel.c files only. */
#ifndef GRAVITTY_RENDER_MESHES_ROCK_LANES_H
#define GRAVITTY_RENDER_MESHES_ROCK_LANES_H

#include "render/noise_lanes.h"

/* Each is mostly within 1 of zero. */
typedef struct Grain {
    FloatLanes height;
    FloatLanes rise; /* Of the height, over a short step towards the sun. */
    FloatLanes weather;
} Grain;

typedef struct PlaneLanes {
    FloatLanes u, v;
} PlaneLanes;

/* The step, in cells of the coarsest octave. */
static const float RISE_STEP = 0.04f;

/* Keeps coordinates above zero, so that they can be rounded down by truncation. */
static const float PLANE_SHIFT = 1024.0f;

typedef struct PlaneAxis {
    BitLanes low, high;
    FloatLanes amount;
    FloatLanes slope; /* Of the amount, over 6. */
} PlaneAxis;

static inline PlaneAxis plane_axis(FloatLanes place, uint32_t multiplier)
{
    const IntLanes cell = lanes_to_int(place);
    const FloatLanes t = place - lanes_from_int(cell);
    const FloatLanes slope = t - t * t;
    const BitLanes low = (BitLanes)cell * multiplier;
    return (PlaneAxis){low, low + multiplier, t * (t + slope + slope), slope};
}

static inline BitLanes plane_hash(BitLanes sum)
{
    return (sum ^ sum >> 15) * 0x2c1b3c6dU;
}

/* From -2^31 to 2^31. */
static inline Grain plane_noise(PlaneLanes at, PlaneLanes to_sun)
{
    const PlaneAxis u = plane_axis(at.u + PLANE_SHIFT, 0x9e3779b1U);
    const PlaneAxis v = plane_axis(at.v + PLANE_SHIFT, 0x85ebca77U);
    const BitLanes hashes[4] = {plane_hash(u.low + v.low), plane_hash(u.high + v.low),
                                plane_hash(u.low + v.high), plane_hash(u.high + v.high)};
    FloatLanes first[4], second[4];
    for (int i = 0; i < 4; i++) {
        first[i] = lanes_from_int((IntLanes)hashes[i]);
        second[i] = lanes_from_int((IntLanes)(hashes[i] << 12));
    }
    const FloatLanes near = lanes_mix(first[0], first[1], u.amount);
    const FloatLanes far = lanes_mix(first[2], first[3], u.amount);
    const FloatLanes along = lanes_mix(first[1] - first[0], first[3] - first[2], v.amount);
    return (Grain){lanes_mix(near, far, v.amount),
                   along * u.slope * to_sun.u + (far - near) * v.slope * to_sun.v,
                   lanes_mix(lanes_mix(second[0], second[1], u.amount),
                             lanes_mix(second[2], second[3], u.amount), v.amount)};
}

/* By some 37 degrees, so that the lattices do not line up. */
static inline PlaneLanes plane_turn(PlaneLanes a, float scale)
{
    return (PlaneLanes){0.8f * scale * a.u + 0.6f * scale * a.v,
                        0.8f * scale * a.v - 0.6f * scale * a.u};
}

/* As fbm, with the same contrast. The weather is the rougher, as veins should be. */
static inline Grain rock_grain(PlaneLanes at, PlaneLanes to_sun, float finest)
{
    Grain sum = {0};
    float amplitude = 0.65f * 0x1p-31f;
    float size = 1.0f;
    for (int octave = 0; octave < FBM_OCTAVES && size > finest; octave++) {
        const float weight = amplitude * min_float(size / finest - 1.0f, 1.0f);
        const Grain grain = plane_noise(at, to_sun);
        sum.height += weight * grain.height;
        sum.rise += weight * (6.0f * RISE_STEP / (size + RISE_STEP)) * grain.rise;
        sum.weather += weight * min_float(0.7f + 0.3f * (float)octave, 1.3f) * grain.weather;
        at = plane_turn(at, 2.0f);
        to_sun = plane_turn(to_sun, 1.0f);
        amplitude *= 0.66f;
        size *= 0.5f;
    }
    return sum;
}

#endif
