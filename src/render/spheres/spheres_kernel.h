/* Planets and stars, as exact hits of each pixel's ray. */
#ifndef GRAVITTY_RENDER_SPHERES_SPHERES_KERNEL_H
#define GRAVITTY_RENDER_SPHERES_SPHERES_KERNEL_H

#include "render/bins.h"
#include "render/lighting.h"
#include "render/spheres/relief.h"

enum {
    SPHERES_AHEAD = 12 /* How far a walk through scattered spheres prefetches. */
};

/* A sphere as it is drawn, in eye space. */
typedef struct Ball {
    vec3s center;
    float radius; /* Enlarged, if it would be too small to see. */
    float pixel;  /* The width of a pixel at its rim; 0 when the eye is inside. */
} Ball;

static inline Ball ball_of(const Frame *frame, const Sphere *sphere)
{
    const vec3s center = frame_to_eye(frame, sphere->center);
    const float smallest =
        (sphere->surface == SURFACE_STAR ? frame->spec.smallest_radius : frame->least_radius) /
        frame->focal_x;
    const float radius = max_float(sphere->radius, min_float(smallest, 0.5f) * center.z);
    const float squared = vec3f_dot(center, center);
    const float to_rim = sqrtf(max_float(1.0f - radius * radius / squared, 0.0f));
    const float depth = max_float(center.z, radius) * to_rim;
    return (Ball){center, radius, 2.0f * depth / (frame->focal_x + frame->focal_y)};
}

typedef struct Solid {
    uint32_t index; /* Among the snapshot's spheres. */
    float nearness; /* Of its nearest point. */
} Solid;

/* The spheres that are not summed as light. */
typedef struct Solids {
    LIST_OF(Solid) order; /* Roughly from near to far. */
    Bins bins;            /* In that order. */
    Lighting lighting;
    Relief relief;
    LinearRgb fog_color;
} Solids;

typedef struct SphereKernels {
    void (*draw)(const Solids *solids, const Frame *frame, Tile *tile);
} SphereKernels;

SIMD_DECLARE(SphereKernels, sphere_kernels);

#endif
