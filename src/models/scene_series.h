/* The trajectory of a scene that names several files in scene.bodies. */
#ifndef GRAVITTY_MODELS_SCENE_SERIES_H
#define GRAVITTY_MODELS_SCENE_SERIES_H

#include "io/reader.h"
#include "models/scene_data.h"

/* Makes the scene's paths absolute, and fills in what its data says of the files. */
Reader *scene_series_open(Scene *scene, bool follow, Error *error);

#endif
