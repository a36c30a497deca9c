/* A built-in scene's step was chosen for its own keys. When --set changes how fast its bodies
 * move, the step follows. */
#ifndef GRAVITTY_MODELS_GRAVITY_RESCALE_H
#define GRAVITTY_MODELS_GRAVITY_RESCALE_H

#include "config/scene_builder.h"

/* Once G is settled. Leaves alone any other scene, and any value that --set gave. */
bool gravity_rescale(SceneBuilder *builder, Error *error);

#endif
