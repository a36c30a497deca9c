/* The softening that `auto` stands for. */
#ifndef GRAVITTY_MODELS_GRAVITY_SOFTENING_H
#define GRAVITTY_MODELS_GRAVITY_SOFTENING_H

#include "models/gravity/settings.h"

/* 0, unless only the tree will do and nothing else keeps the bodies apart. `massive` is set to how
 * many have mass. Massless bodies have no say. */
double gravity_softening(const Scene *scene, size_t *massive);

#endif
