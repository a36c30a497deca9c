/* How some of the planets look from near by. The renderer makes up a look for any other. */
#ifndef GRAVITTY_VIEW_SNAPSHOT_GLOBES_H
#define GRAVITTY_VIEW_SNAPSHOT_GLOBES_H

#include <cglm/types-struct.h>
#include <stdint.h>

#include "base/body_kind.h"
#include "base/color.h"
#include "base/memory.h"

/* Where the continents, or the dark plains, lie. */
typedef enum GlobeMap {
    MAP_BY_CHANCE,
    MAP_EARTH,
    MAP_MOON,
    MAP_MARS,
} GlobeMap;

typedef struct Globe {
    uint32_t id;  /* Of its sphere, */
    vec3s center; /* of which these three are copies. */
    float radius;
    LinearRgb color;
    PlanetSurface surface; /* Not auto. */
    GlobeMap map;
    float atmosphere; /* From 0 to 1. */
    vec3s pole;       /* Of length 1. */
    float rotation;   /* Seconds of the show for a turn; 0 for none. */
    float ring_inner; /* In its radii. There are rings if the outer is the larger. */
    float ring_outer;
} Globe;

typedef LIST_OF(Globe) GlobeList; /* In order of id. */

#endif
