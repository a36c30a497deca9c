/* A smooth field within a box, from its values at 15 points: the middle, and the faces and corners
 * of a smaller box about it. The quadratic through them is nearly the least-squares fit over the
 * whole box. Coordinates run from -1 to 1 across the box. For tree_kernel.c. */
#ifndef GRAVITTY_PHYSICS_ATTRACTION_TREE_STENCIL_H
#define GRAVITTY_PHYSICS_ATTRACTION_TREE_STENCIL_H

#include "base/simd.h"

/* The square root of 3/5, as in Gauss's three-point rule. */
#define STENCIL_STEP 0.77459667f

/* In steps: the eight corners, then two faces for each axis, then the middle. */
static const float stencil_points[3][SIMD_MAX_LANES] = {
    {-1, 1, -1, 1, -1, 1, -1, 1, -1, 1, 0, 0, 0, 0},
    {-1, -1, 1, 1, -1, -1, 1, 1, 0, 0, -1, 1, 0, 0},
    {-1, -1, -1, -1, 1, 1, 1, 1, 0, 0, 0, 0, -1, 1},
};

enum {
    STENCIL_FACES = 8,
    STENCIL_MIDDLE = 14,
};

/* In coordinates that count steps. */
typedef struct Quadratic {
    float constant;
    float x, y, z;
    float xx, yy, zz;
    float xy, xz, yz;
} Quadratic;

/* The corners and the faces share each slope 5 to 4, which cancels the cubic terms on average. */
static inline float stencil_slope(float over_corners, const float faces[2])
{
    return 5.0f / 72.0f * over_corners + 2.0f / 9.0f * (faces[1] - faces[0]);
}

static inline Quadratic stencil_fit(const float values[SIMD_MAX_LANES])
{
    /* Sums and differences of the corners, along x and then along y. */
    float sum[4], along_x[4];
    for (int pair = 0; pair < 4; pair++) {
        sum[pair] = values[2 * pair + 1] + values[2 * pair];
        along_x[pair] = values[2 * pair + 1] - values[2 * pair];
    }
    const float x_below = along_x[0] + along_x[1], x_above = along_x[2] + along_x[3];
    const float y_below = sum[1] - sum[0], y_above = sum[3] - sum[2];
    const float *faces = &values[STENCIL_FACES];
    const float middle = values[STENCIL_MIDDLE];
    return (Quadratic){
        .constant = middle,
        .x = stencil_slope(x_below + x_above, &faces[0]),
        .y = stencil_slope(y_below + y_above, &faces[2]),
        .z = stencil_slope((sum[2] + sum[3]) - (sum[0] + sum[1]), &faces[4]),
        .xx = 0.5f * (faces[0] + faces[1]) - middle,
        .yy = 0.5f * (faces[2] + faces[3]) - middle,
        .zz = 0.5f * (faces[4] + faces[5]) - middle,
        .xy = 0.125f * ((along_x[1] - along_x[0]) + (along_x[3] - along_x[2])),
        .xz = 0.125f * (x_above - x_below),
        .yz = 0.125f * (y_above - y_below),
    };
}

static inline float quadratic_at(const Quadratic *q, float x, float y, float z)
{
    return q->constant + ((x * (q->x + q->xx * x + (q->xy * y + q->xz * z)) +
                           y * (q->y + q->yy * y + q->yz * z)) +
                          z * (q->z + q->zz * z));
}

#endif
