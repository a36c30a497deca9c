/* How many particles a window of text has room for. */
#ifndef GRAVITTY_APP_LIVE_FIT_H
#define GRAVITTY_APP_LIVE_FIT_H

#include "models/scene_load.h"
#include "output/output.h"

/* The most that the scene which `request` has loaded can show in so many cells. SIZE_MAX when there
 * is no limit: with no cells, for a scene that reads well at any size or is not built in, and when
 * the request sets any key of [scene]. */
size_t fit_count(const SceneRequest *request, const Scene *scene, Area cells);

/* Loads the scene with `count` particles. */
Scene *fit_load(const SceneRequest *request, size_t count, Error *error);

#endif
