/* Completes a repel scene: reads its edge list, and gives each "auto" a value that suits the
 * count. */
#ifndef GRAVITTY_SCENE_REPEL_AUTO_H
#define GRAVITTY_SCENE_REPEL_AUTO_H

#include "scene/draft.h"

/* The bounds of the radius. Pairs are worked out in floats, which must hold squares of lengths. */
#define REPEL_SHORTEST 1e-6
#define REPEL_LONGEST 1e9

bool repel_auto_resolve(Draft *draft, Error *error);

#endif
