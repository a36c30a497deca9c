/* A cluster of stars, made up from [cluster]: one Plummer sphere, or several that fall together. */
#ifndef GRAVITTY_MODELS_GRAVITY_LAYOUTS_CLUSTER_H
#define GRAVITTY_MODELS_GRAVITY_LAYOUTS_CLUSTER_H

#include "base/random.h"
#include "models/gravity/settings.h"
#include "physics/bodies.h"

/* There is room for the scene's count of bodies, and none yet. */
void cluster_populate(const Scene *scene, Random *random, Bodies *bodies);

/* One more star: a common one, or if it is flung, a giant. */
Body cluster_newcomer(const Scene *scene, bool flung);

/* As on the main sequence: light stars are red, and heavy ones blue. */
Rgb cluster_star_color(const Scene *scene, double mass);

#endif
