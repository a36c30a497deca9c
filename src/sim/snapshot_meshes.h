/* The meshes of a snapshot. */
#ifndef GRAVITTY_SIM_SNAPSHOT_MESHES_H
#define GRAVITTY_SIM_SNAPSHOT_MESHES_H

#include <cglm/types-struct.h>

#include "base/color.h"
#include "base/memory.h"

typedef struct Meshes {
    LIST_OF(vec3s) points;
} Meshes;

/* The lists in it, whose room a snapshot keeps. */
#define FOR_EACH_MESHES_LIST(apply) apply(meshes.points)

#endif
