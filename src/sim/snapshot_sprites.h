/* The sprites of a snapshot. */
#ifndef GRAVITTY_SIM_SNAPSHOT_SPRITES_H
#define GRAVITTY_SIM_SNAPSHOT_SPRITES_H

#include <cglm/types-struct.h>

#include "base/color.h"
#include "base/memory.h"

typedef struct Sprites {
    LIST_OF(vec3s) points;
} Sprites;

/* The lists in it, whose room a snapshot keeps. */
#define FOR_EACH_SPRITES_LIST(apply) apply(sprites.points)

#endif
