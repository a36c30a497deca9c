/* The wall about the origin. A round one, a circle or a sphere, acts on bodies' centres, and a box
 * on their surfaces. */
#ifndef GRAVITTY_MODELS_GRAVITY_WALL_H
#define GRAVITTY_MODELS_GRAVITY_WALL_H

#include "base/scalar.h"
#include "models/gravity/settings.h"
#include "physics/bodies.h"

/* Adds the wall's pull to the accelerations. */
void wall_pull(const Scene *scene, Bodies *bodies);

/* Reverses the outward speed of bodies beyond an inverse wall or a box. True if there were any. */
bool wall_turn_back(const Scene *scene, Bodies *bodies);

/* How far from the origin a body's centre may go along an axis of the box. One that is too large
 * for the box is left a hundredth of it to move in. */
static inline double wall_box_limit(const WallSettings *wall, size_t axis, double radius)
{
    const double side = axis == 0 ? wall->distance * wall->aspect : wall->distance;
    return max_double(side - radius, 0.01 * side);
}

/* The nearest place at which a body of this radius is not beyond the wall. */
Vector wall_confine(const WallSettings *wall, Vector position, double radius);

double wall_energy(const Scene *scene, const Bodies *bodies);

#endif
