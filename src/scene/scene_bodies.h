/* Reads the table that a scene names, and settles scene.count and scene.dimensions. */
#ifndef GRAVITTY_SCENE_SCENE_BODIES_H
#define GRAVITTY_SCENE_SCENE_BODIES_H

#include "scene/draft.h"

bool scene_bodies_load(Draft *draft, Error *error);

#endif
