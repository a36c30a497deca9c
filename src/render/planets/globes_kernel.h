/* What lies round a planet and lets light through: its air beyond the limb, and its rings. */
#ifndef GRAVITTY_RENDER_PLANETS_GLOBES_KERNEL_H
#define GRAVITTY_RENDER_PLANETS_GLOBES_KERNEL_H

#include "render/lighting.h"
#include "render/spheres/spheres_kernel.h"

#define AIR_HEIGHT 0.07f /* In radii, of the thickest atmosphere. */

typedef struct Surround {
    const Globe *globe;
    Ball ball;
    bool has_air;
    bool has_rings;
} Surround;

typedef struct GlobeKernels {
    void (*draw)(const Surround *surround, const Lighting *lighting, const Frame *frame, Box box,
                 Tile *tile);
} GlobeKernels;

SIMD_DECLARE(GlobeKernels, globe_kernels);

#endif
