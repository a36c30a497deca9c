/* Two disc galaxies on course to meet, made up from [galaxies]. Bodies 0 and 1 are their nuclei.
 * Stars then alternate between them, from the inside out. */
#ifndef GRAVITTY_MODELS_GRAVITY_LAYOUTS_GALAXIES_H
#define GRAVITTY_MODELS_GRAVITY_LAYOUTS_GALAXIES_H

#include "base/random.h"
#include "models/gravity/world.h"

enum {
    GALAXY_COUNT = 2
};

/* The world has room for the scene's count of bodies, and none yet. */
bool galaxies_populate(World *world, Random *random, Error *error);

/* How far apart they start: galaxies.distance, or the nearest that their orbit comes to it. */
double galaxies_first_distance(const GalaxySettings *settings);

/* The mass of one more body: a star, or if it is flung, a small nucleus. */
Body galaxies_newcomer(const Scene *scene, bool flung);

/* Old and golden in the middle, and a colour of its galaxy's own further out. */
Rgb galaxies_color(const Scene *scene, size_t body);

#endif
