/* Completes a repel scene: reads its edge list, and gives each "auto" a value that suits the
 * count. */
#ifndef GRAVITTY_MODELS_REPEL_AUTO_H
#define GRAVITTY_MODELS_REPEL_AUTO_H

#include "config/scene_builder.h"
#include "models/repel/settings.h"

/* The bounds of the radius. Pairs are worked out in floats, which must hold squares of lengths. */
#define REPEL_SHORTEST 1e-6
#define REPEL_LONGEST 1e9

bool repel_auto_resolve(SceneBuilder *builder, Error *error);

/* The key that the model cannot step by, with `error` set; or NULL. */
const char *repel_check_time(const TimeSettings *time, Error *error);

#endif
