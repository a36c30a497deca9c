#include "view/stage.h"

#include "base/scalar.h"

enum {
    TICKS_PER_SURVEY = 12 /* The framing glides, so its goal need not be fresh. */
};

#define FILLED_SHARE 0.9   /* Of the stage's radius, by the bulk at the start. */
#define FULLEST_SHARE 0.96 /* Past this, the framing widens. */
#define LEASH 3.0          /* In the stage's radii: a body farther from the core is let go. */
#define FARTHEST 1e6       /* In stage units: out of any view, and safe to square as a float. */
#define GLIDE 0.05f        /* The share of the way to its goal that the framing goes in a tick. */
#define HASTY_GLIDE 0.25f  /* The same, while the bulk is this many times too large for it: */
#define OVERFLOWING 1.2
#define RELAXATION 0.998f /* A survey's shrinking of the goal: slow, lest it pump with orbits, */
#define RECOIL 0.96f      /* but quick once bodies have been let go. */
#define FORESIGHT 2.5     /* Surveys by which the goal runs ahead of growth, as the glide lags. */
#define BALL_TURN 0.0015f /* Radians a tick: parallax is what shows a ball's depth. */

/* A disc is seen at a slant, so the window has less room above it than beside it. That counts up to
 * double once its bodies have scattered. */
#define DISC_HEIGHT_WEIGHT 1.4

Stage stage_about_origin(double radius, StageShape shape)
{
    const Framing framing = {.shape = shape, .radius = STAGE_RADIUS};
    return (Stage){.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                   .scale = STAGE_RADIUS / radius,
                   .widest = FARTHEST,
                   .framing = framing,
                   .wanted = framing};
}

Stage stage_fit(const Bodies *bodies, Bulk bulk)
{
    /* A lone body is shown with room for planets; a lone point has no size to go by. */
    const double room = bodies->count == 1 ? 10.0 : 1.0 / FILLED_SHARE;
    const Vector up = bulk_axis(bodies, bulk);
    Stage stage = stage_about_origin(isnormal(bulk.radius * bulk.radius) ? bulk.radius * room : 1.0,
                                     bulk_is_flat(bodies, bulk, up) ? STAGE_DISC : STAGE_BALL);
    /* The shortest turn that takes z to `up`. */
    const double bend = 1.0 / (1.0 + up.z);
    stage.axes[0] = (Vector){1.0 - up.x * up.x * bend, -up.x * up.y * bend, -up.x};
    stage.axes[1] = vector_cross(up, stage.axes[0]);
    stage.axes[2] = up;
    stage.origin = bulk.center;
    stage.drift = bulk.velocity;
    stage.follows = true;
    return stage;
}

static void survey(Stage *stage, const Bodies *bodies, double time)
{
    const double low = stage->framing.shape == STAGE_DISC
                           ? DISC_HEIGHT_WEIGHT * min_double(stage_widening(stage), 2.0)
                           : 0.0;
    const Bulk bulk =
        bulk_within(bodies, (Outlook){LEASH * STAGE_RADIUS / stage->scale,
                                      stage_to_world(stage, stage->framing.center, time),
                                      vector_scale(stage->axes[2], low)});
    const double needed = bulk.radius * stage->scale / FULLEST_SHARE;
    const double growth = stage->needed > 0.0 ? needed - stage->needed : 0.0;
    const double ahead = clamp_double(FORESIGHT * growth, 0.0, needed);
    const float radius = (float)min_double(needed + ahead, stage->widest);
    stage->needed = min_double(needed, stage->widest);
    stage->wanted.center = stage_from_world(stage, bulk.center, time);
    stage->wanted.radius = max_float(max_float(radius, STAGE_RADIUS),
                                     stage->wanted.radius * (bulk.partial ? RECOIL : RELAXATION));
    /* A pan to what is wholly out of view would cross empty space, so it is a cut. */
    const Vector shown = stage_to_world(stage, stage->framing.center, time);
    if (vector_distance(shown, bulk.center) * stage->scale > stage->framing.radius + needed) {
        stage->framing = (Framing){stage->framing.shape, stage->wanted.center, stage->wanted.radius,
                                   stage->framing.extent, stage->framing.turn};
    }
    stage->course = vector_subtract(bulk.velocity, stage->drift);
}

/* Both centres move with the bulk, or a fast one would outrun the glide. */
static void keep_up(Stage *stage, double time)
{
    for (int axis = 0; axis < 3; axis++) {
        const double way = vector_dot(stage->course, stage->axes[axis]) * (time - stage->time);
        const float step = (float)clamp_double(way * stage->scale, -FARTHEST, FARTHEST);
        stage->framing.center.raw[axis] += step;
        stage->wanted.center.raw[axis] += step;
    }
    stage->time = time;
}

void stage_tick(Stage *stage, const Bodies *bodies, double time, uint64_t tick)
{
    Framing *framing = &stage->framing;
    if (framing->shape == STAGE_BALL) {
        framing->turn = (float)fmod((double)(tick + 1) * BALL_TURN, 2.0 * PI);
    }
    if (!stage->follows) {
        return;
    }
    keep_up(stage, time);
    if (tick % TICKS_PER_SURVEY == 0) {
        survey(stage, bodies, time);
    }
    const float glide = stage->needed > OVERFLOWING * framing->radius ? HASTY_GLIDE : GLIDE;
    framing->radius = mix_float(framing->radius, stage->wanted.radius, glide);
    for (int axis = 0; axis < 3; axis++) {
        framing->center.raw[axis] =
            mix_float(framing->center.raw[axis], stage->wanted.center.raw[axis], glide);
    }
}

static Vector origin_at(const Stage *stage, double time)
{
    return vector_add(stage->origin, vector_scale(stage->drift, time));
}

vec3s stage_from_world(const Stage *stage, Vector position, double time)
{
    const Vector offset = vector_subtract(position, origin_at(stage, time));
    vec3s point;
    for (int axis = 0; axis < 3; axis++) {
        point.raw[axis] = (float)clamp_double(vector_dot(offset, stage->axes[axis]) * stage->scale,
                                              -FARTHEST, FARTHEST);
    }
    return point;
}

Vector stage_to_world(const Stage *stage, vec3s point, double time)
{
    Vector position = origin_at(stage, time);
    for (int axis = 0; axis < 3; axis++) {
        position =
            vector_add(position, vector_scale(stage->axes[axis], point.raw[axis] / stage->scale));
    }
    return position;
}
