/* The gravity model's automatic values: gravity.G, time.dt and time.substeps. */
#ifndef GRAVITTY_MODELS_GRAVITY_AUTO_H
#define GRAVITTY_MODELS_GRAVITY_AUTO_H

#include "config/scene_builder.h"
#include "models/gravity/settings.h"
#include "physics/integrators/integrator.h"

bool gravity_auto_resolve(SceneBuilder *builder, Error *error);

/* Before that: settles G, and gives the table every body that the scene describes. */
bool gravity_auto_add_bodies(SceneBuilder *builder, Error *error);

/* NULL for `auto`. */
const IntegratorType *gravity_integrator(IntegratorKind kind);

/* The first key whose value only a leapfrog step can honour, or NULL. */
const char *gravity_leapfrog_key(const Scene *scene);

/* Refuses radau or hermite where there is such a key. */
bool gravity_check_integrator(const Scene *scene, Error *error);

#endif
