/* The round wall about the origin: a circle or a sphere. It acts on bodies' centres. */
#ifndef GRAVITTY_SIM_GRAVITY_WALL_H
#define GRAVITTY_SIM_GRAVITY_WALL_H

#include "scene/scene.h"
#include "sim/bodies.h"

/* Adds the wall's pull to the accelerations. */
void wall_pull(const Scene *scene, Bodies *bodies);

/* Reverses the outward speed of bodies beyond an inverse wall. */
void wall_turn_back(const Scene *scene, Bodies *bodies);

double wall_energy(const Scene *scene, const Bodies *bodies);

#endif
