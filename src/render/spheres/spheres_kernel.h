/* Planets and stars, as exact hits of each pixel's ray. */
#ifndef GRAVITTY_RENDER_SPHERES_SPHERES_KERNEL_H
#define GRAVITTY_RENDER_SPHERES_SPHERES_KERNEL_H

#include "render/bins.h"
#include "render/lighting.h"
#include "render/spheres/relief.h"

enum {
    SPHERES_AHEAD = 12 /* How far a walk through scattered spheres prefetches. */
};

/* Plain spheres fade into the background with depth, in framing radii past the stage's centre. */
#define FOG_START (-0.7f)
#define FOG_END 1.2f
#define THICKEST_FOG 0.8f

static inline float fog_at(const Frame *frame, float depth)
{
    const Framing *framing = &frame->snapshot->framing;
    const float behind = (depth - frame->stage_depth) / framing_radius(framing);
    return framing_is_flat(framing) ? 0.0f : THICKEST_FOG * smooth_step(FOG_START, FOG_END, behind);
}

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

/* The pixels that it may cover. */
Box ball_box(const Frame *frame, Ball ball);

/* Whether it is listed for a text format, and not drawn. A star must be smaller for that, since it
 * loses its glow. */
static inline bool ball_is_mark(const Frame *frame, const Sphere *sphere, Ball ball)
{
    const float largest = (sphere->surface == SURFACE_STAR ? 0.65f : 1.0f) * frame->mark_radius;
    return ball.center.z > NEAREST_DEPTH && ball.radius * frame->focal_x < largest * ball.center.z;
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
