/* The values of the impact model's scene keys, and the two bodies that every such scene has. */
#ifndef GRAVITTY_MODELS_IMPACT_SETTINGS_H
#define GRAVITTY_MODELS_IMPACT_SETTINGS_H

#include "models/scene_data.h"
#include <math.h>

#define MAX_CHUNKS 20000

#define PLANET_MASS 8.0
#define PLANET_RADIUS 2.0
#define ASTEROID_MASS 1.0
#define ASTEROID_RADIUS 1.0

typedef struct ImpactSettings {
    size_t planet_chunks;
    size_t asteroid_chunks;
    double speed; /* In escape speeds, at contact. */
    double angle; /* Degrees. */
    double restitution;
    double friction;
} ImpactSettings;

static inline const ImpactSettings *impact_settings(const Scene *scene)
{
    return scene->own;
}

/* The planet's dynamical time, sqrt(R^3 / GM). Every rate in the model scales with it. */
static inline double impact_time_unit(double gravity_constant)
{
    return sqrt(PLANET_RADIUS * PLANET_RADIUS * PLANET_RADIUS / (gravity_constant * PLANET_MASS));
}

/* Refuses a gravity.G or a time.dt that the solver cannot take. */
bool impact_check_step(const Scene *scene, Error *error);

#endif
