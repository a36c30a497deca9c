/* A tank's obstacles: the scene's, as the user has since added to them and erased them. They are
 * kept as their sections would state them, so that a saved run builds the same ones. All zeros is
 * empty. */
#ifndef GRAVITTY_MODELS_FLUID_OBSTACLES_OBSTACLES_H
#define GRAVITTY_MODELS_FLUID_OBSTACLES_OBSTACLES_H

#include "models/fluid/sections.h"

typedef struct NamedRegion {
    char name[SETTING_WORD_BYTES];
    Region region; /* Of these points. */
    LIST_OF(PlanePoint) points;
} NamedRegion;

typedef LIST_OF(NamedRegion) Obstacles;

/* Those that return a bool are false when memory is short, but for the questions. */

/* Adds a copy of a region. With no name, it is given a new one. */
bool obstacles_add(Obstacles *obstacles, const char *name, const Region *region);
void obstacles_remove(Obstacles *obstacles, size_t index);
void obstacles_release(Obstacles *obstacles);

/* Lengthens a wall to a point, and takes that back. */
bool obstacle_extend(NamedRegion *wall, PlanePoint point);
void obstacle_retract(NamedRegion *wall);

/* Cuts a disc out of the walls, and takes away the polygons and circles that it touches. */
bool obstacles_erase(Obstacles *obstacles, PlanePoint center, double radius);

/* Whether one more obstacle, of two points, would be within a scene file's limits. */
bool obstacles_have_room(const Obstacles *obstacles);

/* Whether the point is in one, or less than `margin` from one. */
bool obstacles_hold(const Obstacles *obstacles, PlanePoint point, double margin);

/* Appends an [obstacle] section for each. */
void obstacles_print(const Obstacles *obstacles, Buffer *text);

#endif
