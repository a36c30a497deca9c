/* The liquid of a snapshot. */
#ifndef GRAVITTY_SIM_SNAPSHOT_LIQUID_H
#define GRAVITTY_SIM_SNAPSHOT_LIQUID_H

#include <cglm/types-struct.h>

#include "base/color.h"
#include "base/memory.h"

typedef struct Liquid {
    LIST_OF(vec3s) points;
} Liquid;

/* The lists in it, whose room a snapshot keeps. */
#define FOR_EACH_LIQUID_LIST(apply) apply(liquid.points)

#endif
