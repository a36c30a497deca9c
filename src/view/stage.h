/* How a world in any units is set on the stage, and how it is kept in view as it changes. */
#ifndef GRAVITTY_VIEW_STAGE_H
#define GRAVITTY_VIEW_STAGE_H

#include "view/bulk.h"
#include "view/snapshot.h"

typedef struct Stage {
    Vector origin;  /* The point of the world that is at the stage's centre at time 0, */
    Vector drift;   /* and its velocity. */
    Vector axes[3]; /* The stage's x, y and z in the world; each has length 1. */
    double scale;   /* Stage units in one of the world's. */

    bool follows;    /* Whether the framing goes after bodies that leave it. */
    double widest;   /* The most that its radius grows to. */
    Framing framing; /* Glides towards `wanted`. */
    Framing wanted;
    Vector course; /* The velocity of what is framed, less `drift`. */
    double needed; /* The radius that the last survey found. */
    double time;   /* Of the last tick. */
} Stage;

/* The world's own origin and axes, with `radius` at the edge of the stage. */
Stage stage_about_origin(double radius, StageShape shape);

/* Centres the bulk, moves with it, and turns the plane in which it orbits into xy. */
Stage stage_fit(const Bodies *bodies, Bulk bulk);

/* Moves the framing on by one tick. */
void stage_tick(Stage *stage, const Bodies *bodies, double time, uint64_t tick);

/* How many times wider the framing is than at the start. Sizes that are made up grow with it. */
static inline float stage_widening(const Stage *stage)
{
    return stage->framing.radius / STAGE_RADIUS;
}

/* Always finite. */
vec3s stage_from_world(const Stage *stage, Vector position, double time);

Vector stage_to_world(const Stage *stage, vec3s point, double time);

#endif
