/* The bodies of a [ring] section. */
#ifndef GRAVITTY_MODELS_GRAVITY_SYSTEM_RINGS_H
#define GRAVITTY_MODELS_GRAVITY_SYSTEM_RINGS_H

#include "config/scene_builder.h"
#include "models/gravity/system/hosts.h"

/* Adds each ring's rows to the scene's table, whose own have all been placed. */
bool system_add_rings(SceneBuilder *builder, const Directory *directory, Error *error);

#endif
