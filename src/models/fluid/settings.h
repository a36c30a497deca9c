/* The values of the fluid model's scene keys, and the sizes that follow from them. */
#ifndef GRAVITTY_MODELS_FLUID_SETTINGS_H
#define GRAVITTY_MODELS_FLUID_SETTINGS_H

#include "models/scene_data.h"

/* 28.4 by 16 in a picture of 16:9. */
#define TANK_AREA 454.4
#define STANDARD_WIDTH 28.4

/* A little beyond what any window gives. */
#define NARROWEST_TANK 11.0
#define WIDEST_TANK 53.0

/* Past this a particle would be as large as a body: fewer particles then make less water. */
#define COARSEST_SPACING 0.35

/* The dam's column is twice as tall as this, and the drop's square this wide. */
#define DAM_WIDTH 5.5
#define DROP_WIDTH 7.0

/* The constants of the solver are tuned at these values, and scaled to any others. */
#define STANDARD_GRAVITY 30.0
#define STANDARD_SPACING 0.245
#define STANDARD_STEP (1.0 / 600.0)

enum {
    MAX_FLUID_PARTICLES = 500000,
    MAX_BLOBS = 30,
};

typedef enum FluidLayout {
    FLUID_POOL,
    FLUID_DAM,
    FLUID_DROP,
} FluidLayout;

typedef struct FluidSettings {
    double width; /* NaN for auto. */
    FluidLayout layout;
    size_t particles;
    size_t blobs;
    bool thin_out;
    double blob_radius;
    double blob_density;
    double tension;
    double viscosity;
    double gravity;
    bool play;
    bool waves;
    bool dots;

    /* These are not keys, but follow from them. */
    double spacing; /* The side of the square that a particle fills at rest. */
} FluidSettings;

static inline const FluidSettings *fluid_settings(const Scene *scene)
{
    return scene->own;
}

/* After a live change: a step that suited the old gravity is made to suit the new. Refuses one that
 * is too long. */
bool fluid_review_step(Scene *scene, const Scene *before, Error *error);

#endif
