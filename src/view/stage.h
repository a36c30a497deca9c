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
Stage stage_fit(const ParticleData *data, Bulk bulk);

/* Centres bounds, with the world's own axes and `margin` times their size in view. */
Stage stage_around(Bulk bulk, double margin, StageShape shape);

/* What is worth showing now, of bodies that may have left the stage. */
Bulk stage_find_bulk(const Stage *stage, const ParticleData *data, double time);

/* For a recording: a framing that follows from the stage's own and from this bulk alone. It holds
 * still until the bulk reaches its edge. */
Framing stage_hold(const Stage *stage, Bulk bulk);

/* For a simulation: moves the framing on by one tick. */
void stage_tick(Stage *stage, const ParticleData *data, double time, uint64_t tick);

/* How many times wider the framing is than at the start. Sizes that are made up grow with it. */
static inline float stage_widening(const Stage *stage)
{
    return stage->framing.radius / STAGE_RADIUS;
}

static inline Vector stage_origin_at(const Stage *stage, double time)
{
    return vector_add(stage->origin, vector_scale(stage->drift, time));
}

static inline StagePlacement stage_placement(const Stage *stage, double time)
{
    return (StagePlacement){stage_origin_at(stage, time),
                            stage->scale,
                            {stage->axes[0], stage->axes[1], stage->axes[2]}};
}

/* Always finite. */
static inline vec3s stage_from_world(const Stage *stage, Vector position, double time)
{
    const Vector offset = vector_subtract(position, stage_origin_at(stage, time));
    vec3s point;
    for (int axis = 0; axis < 3; axis++) {
        point.raw[axis] = (float)clamp_double(vector_dot(offset, stage->axes[axis]) * stage->scale,
                                              -STAGE_FARTHEST, STAGE_FARTHEST);
    }
    return point;
}

Vector stage_to_world(const Stage *stage, vec3s point, double time);

/* These fail when memory is short. A box has 2^dimensions corners in the world, whose numbers have
 * a bit for each axis; its sides take their colour and opacity from `side`. */
bool stage_add_box(const Stage *stage, const Vector *corners, size_t dimensions, Wire side,
                   Snapshot *snapshot);
bool stage_add_centered_box(const Stage *stage, Vector half, size_t dimensions, Wire side,
                            Snapshot *snapshot);

#endif
