/* Decides which spheres are drawn as additive points of light (haze) instead of as solids. */
#ifndef GRAVITTY_RENDER_SPHERES_HAZE_H
#define GRAVITTY_RENDER_SPHERES_HAZE_H

#include "render/frame.h"

/* A fixed number from 0 to 1 for each sphere. Consecutive ids give evenly spread values. */
static inline float sphere_lot(const Sphere *sphere)
{
    return (float)(sphere->id * 0x9e3779b1U >> 8) * 0x1p-24f;
}

/* Each sphere has its own threshold, so spheres of one size turn to haze with no visible seam. */
static inline bool is_haze(const Frame *frame, const Sphere *sphere, float depth)
{
    const float limit = frame->haze_radius * (0.8f + 0.4f * sphere_lot(sphere));
    return sphere->surface == SURFACE_SPARK ||
           (sphere->surface != SURFACE_STAR && sphere->radius * frame->focal_x < limit * depth);
}

#endif
