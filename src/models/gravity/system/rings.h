/* The bodies of a [ring] section. */
#ifndef GRAVITTY_MODELS_GRAVITY_SYSTEM_RINGS_H
#define GRAVITTY_MODELS_GRAVITY_SYSTEM_RINGS_H

#include "config/scene_builder.h"
#include "models/gravity/system/hosts.h"
#include "physics/bodies.h"

/* Adds each ring's rows to the scene's table, whose own have all been placed. They are those of
 * seed 0, since the pace and the solver are chosen before any seed is. */
bool system_add_rings(SceneBuilder *builder, const Directory *directory, Error *error);

/* Gives the rings their places for a seed, in bodies that are a copy of the table. */
void system_scatter_rings(const Scene *scene, uint64_t seed, Bodies *bodies);

#endif
