/* A frame's lights, and the spheres that cast shadows from each. All is in eye space. */
#ifndef GRAVITTY_RENDER_LIGHTING_H
#define GRAVITTY_RENDER_LIGHTING_H

#include "render/frame.h"

enum {
    MAX_CASTERS = 512, /* For each lamp: those that look largest from it. */
};

/* How large a lamp is, for the softness of shadows. A star's true size would blur them away. */
#define LAMP_RADIUS 0.12f

/* Where the light comes from when the scene has none: above and to the left of the camera. */
#define TO_HEADLAMP vec3f(-0.48f, -0.6f, -0.64f)

typedef struct Lamp {
    vec3s position;
    LinearRgb color;

    /* The casters' centres are measured from the lamp. */
    size_t caster_count;
    float caster_x[MAX_CASTERS];
    float caster_y[MAX_CASTERS];
    float caster_z[MAX_CASTERS];
    float caster_radius[MAX_CASTERS];
    uint32_t caster_index[MAX_CASTERS]; /* Among the snapshot's spheres. */
} Lamp;

typedef struct Lighting {
    Lamp lamps[MAX_LIGHTS];
    size_t lamp_count;
} Lighting;

void lighting_prepare(Lighting *lighting, const Frame *frame);

#endif
