/* How dense a planet's rings are. For *_kernel.c files only. */
#ifndef GRAVITTY_RENDER_PLANETS_RING_LANES_H
#define GRAVITTY_RENDER_PLANETS_RING_LANES_H

#include "render/noise_lanes.h"
#include "render/planets/planet.h"

enum {
    RINGLET_OCTAVES = 5
};

/* From 0 at the inner edge to 1 at the outer, for a distance in the planet's radii. */
static inline FloatLanes ring_place(const Globe *globe, FloatLanes distance)
{
    return lanes_clamp((distance - globe->ring_inner) *
                           (1.0f / (globe->ring_outer - globe->ring_inner)),
                       -8.0f, 9.0f);
}

/* The mean opacity over `blur` about a place. The steps are Saturn's: the faint C ring, the dense B
 * ring, Cassini's division, and the A ring with Encke's gap. */
static inline FloatLanes ring_opacity(FloatLanes place, FloatLanes blur)
{
    static const float steps[][2] = {{0.0f, 0.16f},   {0.13f, 0.12f},  {0.28f, 0.42f},
                                     {0.40f, 0.24f},  {0.69f, -0.86f}, {0.745f, 0.2f},
                                     {0.765f, 0.46f}, {0.84f, -0.12f}, {0.942f, -0.55f},
                                     {0.95f, 0.5f},   {1.0f, -0.57f}};
    const FloatLanes per_blur = 1.0f / lanes_max(blur, lanes_splat(1e-4f));
    FloatLanes sum = {0};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        sum += steps[i][1] * lanes_clamp((place - steps[i][0]) * per_blur + 0.5f, 0.0f, 1.0f);
    }
    return lanes_keep(sum > 1e-3f, sum);
}

/* Fine bands, within about 1 of zero. Those narrower than `blur` fade out. */
static inline FloatLanes ringlets(FloatLanes place, FloatLanes blur)
{
    FloatLanes sum = {0};
    float frequency = 14.0f;
    for (int octave = 0; octave < RINGLET_OCTAVES; octave++) {
        const NoiseAxis axis = noise_axis(place * frequency + 37.0f * (float)octave, 0x9e3779b1U);
        sum += 0.45f * noise_edge(axis, (BitLanes){0}) *
               lanes_clamp(1.4f - 1.6f * blur * frequency, 0.0f, 1.0f);
        frequency *= 2.2f;
    }
    return sum;
}

#endif
