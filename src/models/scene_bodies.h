/* The file that scene.bodies names: a table to start from, or a recording to replay. */
#ifndef GRAVITTY_MODELS_SCENE_BODIES_H
#define GRAVITTY_MODELS_SCENE_BODIES_H

#include "config/scene_builder.h"

/* Before the defaults are filled in: reads a table, or opens a recording and picks the replay
 * model. */
bool scene_bodies_read(SceneBuilder *builder, bool follow, Error *error);

/* After them: lets the model add rows, and gives scene.count and scene.dimensions their numbers. */
bool scene_bodies_settle(SceneBuilder *builder, Error *error);

#endif
