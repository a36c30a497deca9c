#include "view/stage.h"

#include "base/scalar.h"

enum {
    TICKS_PER_SURVEY = 12 /* The framing glides, so its goal need not be fresh. */
};

#define FILLED_SHARE 0.9   /* Of the stage's radius, by the bulk at the start. */
#define FULLEST_SHARE 0.96 /* Past this, the framing widens. */
#define LEASH 3.0          /* In the stage's radii: a body farther from the core is let go. */
#define THINNEST 2.0f      /* The least half-side of a sheet. */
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
                   .widest = STAGE_FARTHEST,
                   .framing = framing,
                   .wanted = framing};
}

Stage stage_fit(const ParticleData *data, Bulk bulk)
{
    /* A lone body is shown with room for planets; a lone point has no size to go by. */
    const double room =
        data->count == 1 && vector_distance(bulk.center, particle_position(data, 0)) == 0.0
            ? 10.0
            : 1.0 / FILLED_SHARE;
    const Vector up = bulk_axis(data, bulk);
    Stage stage = stage_about_origin(isnormal(bulk.radius * bulk.radius) ? bulk.radius * room : 1.0,
                                     bulk_is_flat(data, bulk, up) ? STAGE_DISC : STAGE_BALL);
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

Stage stage_around(Bulk bulk, double margin, StageShape shape)
{
    Stage stage = stage_about_origin(bulk.radius > 0.0 ? margin * bulk.radius : 1.0, shape);
    const Vector half = vector_scale(bulk.half_size, margin * stage.scale);
    stage.origin = bulk.center;
    stage.framing.extent =
        (vec2s){{max_float((float)half.x, THINNEST), max_float((float)half.y, THINNEST)}};
    return stage;
}

Bulk stage_find_bulk(const Stage *stage, const ParticleData *data, double time)
{
    const double low = stage->framing.shape == STAGE_DISC
                           ? DISC_HEIGHT_WEIGHT * min_double(stage_widening(stage), 2.0)
                           : 0.0;
    return bulk_within(data, (Outlook){LEASH * STAGE_RADIUS / stage->scale,
                                       stage_to_world(stage, stage->framing.center, time),
                                       vector_scale(stage->axes[2], low)});
}

static float widened(const Stage *stage, float first, double now)
{
    return (float)clamp_double(now * stage->scale, first, STAGE_FARTHEST);
}

Framing stage_hold(const Stage *stage, Bulk bulk)
{
    Framing framing = stage->framing;
    const Vector drift = vector_subtract(bulk.center, stage->origin);
    const double play = max_double(STAGE_RADIUS / stage->scale - bulk.radius, 0.0);
    const Vector lag = vector_scale(drift, min_double(play / vector_length(drift), 1.0));
    framing.center = stage_from_world(stage, vector_subtract(bulk.center, lag), 0.0);
    framing.radius = widened(stage, framing.radius, bulk.radius);
    framing.extent.x = widened(stage, framing.extent.x, bulk.half_size.x + fabs(lag.x));
    framing.extent.y = widened(stage, framing.extent.y, bulk.half_size.y + fabs(lag.y));
    return framing;
}

/* The least radius of the framing at which it shows some body, or else one that it has already. */
static float radius_for_any(const Stage *stage, const ParticleData *data, double time)
{
    const Framing *framing = &stage->framing;
    const float tilt = framing->shape == STAGE_DISC ? (float)DISC_HEIGHT_WEIGHT : 0.0f;
    float least = data->count > 0 ? (float)stage->widest : 0.0f;
    for (size_t i = 0; i < data->count && least > framing->radius; i++) {
        const vec3s offset = vec3f_subtract(
            stage_from_world(stage, particle_position(data, i), time), framing->center);
        least = min_float(vec3f_length(offset) + tilt * fabsf(offset.z), least);
    }
    return least;
}

static void survey(Stage *stage, const ParticleData *data, double time)
{
    const Bulk bulk = stage_find_bulk(stage, data, time);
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
        const float step = (float)clamp_double(way * stage->scale, -STAGE_FARTHEST, STAGE_FARTHEST);
        stage->framing.center.raw[axis] += step;
        stage->wanted.center.raw[axis] += step;
    }
    stage->time = time;
}

void stage_tick(Stage *stage, const ParticleData *data, double time, uint64_t tick)
{
    Framing *framing = &stage->framing;
    if (framing->shape == STAGE_BALL) {
        framing->turn = (float)fmod((double)(tick + 1) * BALL_TURN, 2.0 * PI);
    }
    if (!stage->follows) {
        return;
    }
    keep_up(stage, time);
    if (tick % TICKS_PER_SURVEY == 0 || radius_for_any(stage, data, time) > framing->radius) {
        survey(stage, data, time);
    }
    const float glide = stage->needed > OVERFLOWING * framing->radius ? HASTY_GLIDE : GLIDE;
    framing->radius = mix_float(framing->radius, stage->wanted.radius, glide);
    for (int axis = 0; axis < 3; axis++) {
        framing->center.raw[axis] =
            mix_float(framing->center.raw[axis], stage->wanted.center.raw[axis], glide);
    }
    /* A violent ejection can outrun the glide, or lift what is left out of a disc's window. */
    framing->radius = max_float(radius_for_any(stage, data, time), framing->radius);
}

bool stage_add_box(const Stage *stage, const Vector *corners, size_t dimensions, Wire side,
                   Snapshot *snapshot)
{
    const unsigned count = 1U << dimensions;
    for (unsigned corner = 0; corner < count; corner++) {
        for (unsigned bit = 1; bit < count; bit *= 2) {
            side.from = stage_from_world(stage, corners[corner], snapshot->time);
            side.to = stage_from_world(stage, corners[corner | bit], snapshot->time);
            if (!(corner & bit) && !LIST_APPEND(&snapshot->wires, side)) {
                return false;
            }
        }
    }
    return true;
}

bool stage_add_centered_box(const Stage *stage, Vector half, size_t dimensions, Wire side,
                            Snapshot *snapshot)
{
    Vector corners[MAX_BOX_CORNERS];
    for (unsigned corner = 0; corner < MAX_BOX_CORNERS; corner++) {
        corners[corner] = (Vector){corner & 1 ? half.x : -half.x, corner & 2 ? half.y : -half.y,
                                   dimensions < 3 ? 0.0
                                   : corner & 4   ? half.z
                                                  : -half.z};
    }
    return stage_add_box(stage, corners, dimensions, side, snapshot);
}

Vector stage_to_world(const Stage *stage, vec3s point, double time)
{
    Vector position = stage_origin_at(stage, time);
    for (int axis = 0; axis < 3; axis++) {
        position =
            vector_add(position, vector_scale(stage->axes[axis], point.raw[axis] / stage->scale));
    }
    return position;
}
