/* Bonds, as exact hits of each pixel's ray on a cylinder with round ends. */
#ifndef GRAVITTY_RENDER_STICKS_STICKS_KERNEL_H
#define GRAVITTY_RENDER_STICKS_STICKS_KERNEL_H

#include "render/spheres/spheres_kernel.h"

/* A stick or a stub in eye space. */
typedef struct Rod {
    const Sphere *spheres[2]; /* The same one twice, for a stub. */
    vec3s ends[2];
    float radius; /* Enlarged, if it would be under a pixel wide. */
    float pixel;  /* The width of one, halfway along. */
} Rod;

/* The stubs are numbered after the sticks. */
static inline size_t rod_count(const Sticks *sticks)
{
    return sticks->list.count + sticks->stubs.count;
}

static inline Rod rod_of(const Frame *frame, size_t index)
{
    const Sticks *sticks = &frame->snapshot->sticks;
    const Sphere *spheres = frame->snapshot->spheres.items;
    Rod rod;
    if (index < sticks->list.count) {
        rod.spheres[0] = &spheres[sticks->list.items[index].spheres[0]];
        rod.spheres[1] = &spheres[sticks->list.items[index].spheres[1]];
        rod.ends[1] = frame_to_eye(frame, rod.spheres[1]->center);
    } else {
        const Stub *stub = &sticks->stubs.items[index - sticks->list.count];
        rod.spheres[0] = rod.spheres[1] = &spheres[stub->sphere];
        rod.ends[1] = frame_to_eye(frame, stub->end);
    }
    rod.ends[0] = frame_to_eye(frame, rod.spheres[0]->center);
    rod.pixel = (rod.ends[0].z + rod.ends[1].z) / (frame->focal_x + frame->focal_y);
    rod.radius = max_float(sticks->radius, 0.55f * rod.pixel);
    return rod;
}

/* The share of its length at which its colour changes: the middle of what the balls leave bare. */
static inline float rod_split(const Rod *rod, float length)
{
    return clamp_float(0.5f + 0.5f * (rod->spheres[0]->radius - rod->spheres[1]->radius) / length,
                       0.0f, 1.0f);
}

typedef struct StickKernels {
    void (*draw)(const Solids *solids, const Frame *frame, Tile *tile);
} StickKernels;

SIMD_DECLARE(StickKernels, stick_kernels);

#endif
