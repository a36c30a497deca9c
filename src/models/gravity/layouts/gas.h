/* Equal discs or balls that fill the wall's box, made up from [gas]. */
#ifndef GRAVITTY_MODELS_GRAVITY_LAYOUTS_GAS_H
#define GRAVITTY_MODELS_GRAVITY_LAYOUTS_GAS_H

#include "base/random.h"
#include "models/gravity/settings.h"
#include "physics/bodies.h"

/* There is room for the scene's count of bodies. Refuses a packing at which they do not fit. */
bool gas_populate(const Scene *scene, Random *random, Bodies *bodies, Error *error);

/* The mass and radius of one more body. A flung one is large, and is jostled about by the rest;
 * any other is like them but fast, and has its velocity too. */
Body gas_newcomer(const Scene *scene, Random *random, bool flung);

/* Whether the bodies could still move with this one among them. */
bool gas_has_room(const Scene *scene, const Bodies *bodies, Body newcomer);

#endif
