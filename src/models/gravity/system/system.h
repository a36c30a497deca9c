/* A system that a scene describes: its [body] and [ring] sections become rows of its table, after
 * the file's own, and each orbit becomes a state. */
#ifndef GRAVITTY_MODELS_GRAVITY_SYSTEM_SYSTEM_H
#define GRAVITTY_MODELS_GRAVITY_SYSTEM_SYSTEM_H

#include "config/scene_builder.h"

/* Adds the rows of the [body] sections. Those that orbit have no state yet. */
bool system_add_bodies(SceneBuilder *builder, Error *error);

/* Once gravity.G is known: places the rows that orbit, and adds those of the rings. */
bool system_place(SceneBuilder *builder, Error *error);

#endif
