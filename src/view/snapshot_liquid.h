/* The liquid of a snapshot, and the soft bodies in it. It lies in the xy plane, in a tank about
 * the origin, and is drawn only square on. */
#ifndef GRAVITTY_VIEW_SNAPSHOT_LIQUID_H
#define GRAVITTY_VIEW_SNAPSHOT_LIQUID_H

#include <cglm/types-struct.h>

#include "base/color.h"
#include "base/memory.h"

enum {
    OUTLINE_POINTS = 48
};

typedef struct Drop {
    vec2s position;
    float size; /* The area that it fills, in squares of the spacing: about 1, and more in spray. */
    float foam; /* From 0 to 1. */
} Drop;

typedef struct Hoop {
    vec2s center;
    float radius;
} Hoop;

typedef struct SoftBody {
    vec2s outline[OUTLINE_POINTS];
    LinearRgb color;

    /* Its face is drawn on the ellipse that these span. */
    vec2s center;
    vec2s right;
    vec2s up;
    vec2s gaze; /* Where it looks; at most 1 long. */
    float gape; /* From a smile at 0 to an open mouth at 1. */
    bool eyes_shut;
} SoftBody;

/* All that lies within `radius` of a line through some of Liquid.corners. One corner is a disc. */
typedef struct Obstacle {
    uint32_t first;
    uint32_t count;
    float radius;
    uint32_t filled; /* 1 for a polygon: the line is closed, and its inside is solid too. */
} Obstacle;

/* Shows the way that a current runs. */
typedef struct Chevron {
    vec2s tip;
    vec2s heading; /* Its length is the chevron's size. */
} Chevron;

typedef struct Liquid {
    vec2s half_size; /* Of the tank; zero when there is none. */
    float spacing;   /* Between drops at rest. */
    LIST_OF(Drop) drops;
    LIST_OF(SoftBody) bodies;
    LIST_OF(Hoop) bubbles; /* Seen only where there is liquid. */
    LIST_OF(Obstacle) obstacles;
    LIST_OF(vec2s) corners;
    LIST_OF(Chevron) chevrons;
    Hoop paddle; /* Marks where the user stirs, unless its radius is 0. */
} Liquid;

/* The lists in it, whose room a snapshot keeps. */
#define FOR_EACH_LIQUID_LIST(apply) \
    apply(liquid.drops);            \
    apply(liquid.bubbles);          \
    apply(liquid.obstacles);        \
    apply(liquid.corners);          \
    apply(liquid.chevrons);         \
    apply(liquid.bodies)

#endif
