/* The sprites of a snapshot: soft points of light, which add up. There may be millions, so each
 * is kept to sixteen bytes. */
#ifndef GRAVITTY_VIEW_SNAPSHOT_SPRITES_H
#define GRAVITTY_VIEW_SNAPSHOT_SPRITES_H

#include <cglm/types-struct.h>

#include "base/color.h"
#include "base/memory.h"

enum {
    SPRITE_USUAL_SIZE = 32
};

typedef struct Sprite {
    vec3s center;
    Rgb color;
    uint8_t size; /* SPRITE_USUAL_SIZE gives it the set's radius. */
} Sprite;

typedef struct Sprites {
    LIST_OF(Sprite) points;
    LIST_OF(uint32_t) ids; /* With none, the id of each is its index. */
    float radius;          /* Of a bright core. Its glow reaches a few times as far. */
    /* They fade from this far before the framing's centre to this far behind it; 0 for not. */
    float depth;
    /* The radius of a glass globe about the framing's centre, on which they lie; 0 for none. */
    float globe;
} Sprites;

/* The lists in it, whose room a snapshot keeps. */
#define FOR_EACH_SPRITES_LIST(apply) \
    apply(sprites.points);           \
    apply(sprites.ids)

#endif
