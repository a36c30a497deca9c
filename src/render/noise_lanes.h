/* Smooth noise in space, from integer hashes alone. For *_kernel.c files only. */
#ifndef GRAVITTY_RENDER_NOISE_LANES_H
#define GRAVITTY_RENDER_NOISE_LANES_H

#include "render/tile_lanes.h"

enum {
    NOISE_PERIOD = 256, /* It repeats after this far along any axis. */
    FBM_OCTAVES = 5,
};

/* The lattice planes on either side along one axis, hashed, and how far between them. */
typedef struct NoiseAxis {
    BitLanes low, high;
    FloatLanes amount;
} NoiseAxis;

static inline NoiseAxis noise_axis(FloatLanes place, uint32_t multiplier)
{
    IntLanes cell = lanes_to_int(place);
    cell += place < lanes_from_int(cell);
    return (NoiseAxis){(BitLanes)(cell & (NOISE_PERIOD - 1)) * multiplier,
                       (BitLanes)((cell + 1) & (NOISE_PERIOD - 1)) * multiplier,
                       lanes_smooth(place - lanes_from_int(cell))};
}

static inline FloatLanes noise_corner(BitLanes hash)
{
    return lanes_from_int((IntLanes)((hash ^ hash >> 15) * 0x2c1b3c6dU)) * 0x1p-31f;
}

static inline FloatLanes lanes_mix(FloatLanes from, FloatLanes to, FloatLanes amount)
{
    return from + (to - from) * amount;
}

static inline FloatLanes noise_edge(NoiseAxis x, BitLanes rest)
{
    return lanes_mix(noise_corner(x.low + rest), noise_corner(x.high + rest), x.amount);
}

static inline FloatLanes noise_face(NoiseAxis x, NoiseAxis y, BitLanes rest)
{
    return lanes_mix(noise_edge(x, y.low + rest), noise_edge(x, y.high + rest), y.amount);
}

/* From -1 to 1, with features about 1 across. */
static inline FloatLanes noise(VectorLanes point)
{
    const NoiseAxis x = noise_axis(point.x, 0x9e3779b1U);
    const NoiseAxis y = noise_axis(point.y, 0x85ebca77U);
    const NoiseAxis z = noise_axis(point.z, 0xc2b2ae3dU);
    return lanes_mix(noise_face(x, y, z.low), noise_face(x, y, z.high), z.amount);
}

/* Fractal noise, mostly within 1 of zero. Each octave slides by `drift` in its own direction.
 * Octaves finer than `finest` fade out, as they would only sparkle. */
static inline FloatLanes fbm(VectorLanes point, float drift, float finest)
{
    FloatLanes sum = {0};
    float amplitude = 0.75f;
    float size = 1.0f;
    for (int octave = 0; octave < FBM_OCTAVES && size > finest; octave++) {
        const float fade = min_float(size / finest - 1.0f, 1.0f);
        sum += amplitude * fade * noise((VectorLanes){point.x + drift, point.y, point.z});
        /* A turn and a doubling, so that the lattices do not line up. */
        point = (VectorLanes){1.6f * point.y + 1.2f * point.z,
                              -1.6f * point.x + 0.72f * point.y - 0.96f * point.z,
                              -1.2f * point.x - 0.96f * point.y + 1.28f * point.z};
        amplitude *= 0.66f;
        size *= 0.5f;
    }
    return sum;
}

#endif
