/* Large-scale shading for many plain spheres. Lit individually, a hundred thousand atoms look flat.
 * So their density is sampled on a coarse grid: its gradient gives a surface to light, and dense
 * regions are darkened, as in ambient occlusion. All zeros is ready to use. */
#ifndef GRAVITTY_RENDER_SPHERES_RELIEF_H
#define GRAVITTY_RENDER_SPHERES_RELIEF_H

#include "render/frame.h"

typedef struct Relief {
    LIST_OF(float) nodes; /* Several lattices of `side` cubed. The first ends up with the light. */
    int side;             /* 0 when there is no crowd. */
    vec3s corner;
    float per_step;
    const Frame *frame;
} Relief;

/* `solid_count` is how many spheres are drawn as solids. False when memory is short. */
bool relief_prepare(Relief *relief, const Frame *frame, size_t solid_count);

/* The factor on the colour of a sphere at this place on the stage; 1 far from any crowd. */
float relief_light(const Relief *relief, vec3s position);

void relief_release(Relief *relief);

#endif
