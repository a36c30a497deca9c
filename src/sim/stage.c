#include "sim/stage.h"

#include "base/scalar.h"
#include "base/sort.h"

enum {
    MAX_SAMPLES = 512,     /* Enough bodies to judge a median or a percentile by. */
    TICKS_PER_SURVEY = 12, /* The framing glides, so its goal need not be fresh. */
};

/* The bulk holds the nearest nine tenths of the bodies, and then up to 95% of them, unless a gap
 * comes first: a body this many times farther out than the one before is a stray. */
#define SURE_SHARE 0.9
#define MOST_SHARE 0.95
#define STRAY_RATIO 12.0

#define FILLED_SHARE 0.9   /* Of the stage's radius, by the bulk at the start. */
#define FULLEST_SHARE 0.96 /* Past this, the framing widens. */
#define MIN_ALIGNMENT 0.5  /* The mean of the orbits' unit normals, for them to share a plane. */
#define MAX_FLATNESS 0.25  /* Mean height over mean distance, for a disc; a ball has 0.5. */
#define FARTHEST 1e6       /* In stage units: out of any view, and safe to square as a float. */
#define GLIDE 0.05f        /* The share of the way to its goal that the framing goes in a tick. */
#define RELAXATION 0.998f  /* A survey's shrinking of the goal: slow, lest it pump with orbits. */
#define BALL_TURN 0.0015f  /* Radians a tick: parallax is what shows a ball's depth. */

/* Odd, so that it does not pick only one of two kinds that alternate. */
static size_t sample_stride(const Bodies *bodies)
{
    return divide_up(bodies->count, MAX_SAMPLES) | 1U;
}

static double median_of(const Bodies *bodies, const double *column)
{
    double samples[MAX_SAMPLES];
    size_t count = 0;
    for (size_t i = 0; i < bodies->count; i += sample_stride(bodies)) {
        samples[count++] = column[i];
    }
    sort_doubles(samples, count);
    return samples[count / 2];
}

static double distance_from(const Bodies *bodies, size_t i, Vector center)
{
    return vector_length(vector_subtract(vector_at(bodies->position, i), center));
}

static double radius_about(const Bodies *bodies, Vector center)
{
    double distances[MAX_SAMPLES];
    size_t count = 0;
    for (size_t i = 0; i < bodies->count; i += sample_stride(bodies)) {
        distances[count++] = distance_from(bodies, i, center) + bodies->radius[i];
    }
    sort_doubles(distances, count);
    const double last = (double)(count - 1);
    /* The nearest body may be the centre itself, and says nothing of the size. */
    size_t edge = min_size(max_size((size_t)(SURE_SHARE * last), 1), count - 1);
    while ((double)edge < MOST_SHARE * last &&
           (distances[edge] == 0.0 || distances[edge + 1] <= STRAY_RATIO * distances[edge])) {
        edge++;
    }
    return distances[edge];
}

/* Bodies that have spread past `widest` cannot all be kept, so those round the heaviest are. */
static Bulk bulk_within(const Bodies *bodies, double widest)
{
    if (bodies->count == 0) {
        return (Bulk){0};
    }
    const Vector median = {median_of(bodies, bodies->position[0]),
                           median_of(bodies, bodies->position[1]),
                           median_of(bodies, bodies->position[2])};
    const double spread = radius_about(bodies, median);
    const Vector hub =
        spread > widest ? vector_at(bodies->position, bodies_heaviest(bodies)) : median;
    const double reach = min_double(2.0 * spread, widest);
    Vector moment = {0};
    Vector momentum = {0};
    double mass = 0.0;
    bool anchored = false;
    for (size_t i = 0; i < bodies->count; i++) {
        const Vector offset = vector_subtract(vector_at(bodies->position, i), hub);
        if (vector_length(offset) <= reach) {
            moment = vector_add(moment, vector_scale(offset, bodies->mass[i]));
            momentum =
                vector_add(momentum, vector_scale(vector_at(bodies->velocity, i), bodies->mass[i]));
            mass += bodies->mass[i];
            anchored |= bodies->fixed[i];
        }
    }
    const double per_mass = isnormal(mass) ? 1.0 / mass : 0.0;
    const Vector center = vector_add(hub, vector_scale(moment, per_mass));
    return (Bulk){center, vector_scale(momentum, anchored ? 0.0 : per_mass),
                  radius_about(bodies, center)};
}

Bulk bulk_of(const Bodies *bodies)
{
    return bulk_within(bodies, INFINITY);
}

Stage stage_about_origin(double radius, StageShape shape)
{
    const Framing framing = {.shape = shape, .radius = STAGE_RADIUS};
    return (Stage){.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                   .scale = STAGE_RADIUS / radius,
                   .widest = FARTHEST,
                   .framing = framing,
                   .wanted = framing};
}

/* The axis that most bodies go round, or z if they agree on none. It never points down, so data
 * that lies in xy is not mirrored. */
static Vector orbital_axis(const Bodies *bodies, Bulk bulk)
{
    Vector sum = {0};
    double orbits = 0.0;
    for (size_t i = 0; i < bodies->count; i += sample_stride(bodies)) {
        const Vector offset = vector_subtract(vector_at(bodies->position, i), bulk.center);
        const Vector motion = vector_subtract(vector_at(bodies->velocity, i), bulk.velocity);
        const Vector normal = vector_direction(vector_cross(offset, motion), (Vector){0});
        sum = vector_add(sum, normal);
        orbits += vector_length(normal);
    }
    const double length = vector_length(sum);
    return length > MIN_ALIGNMENT * orbits ? vector_scale(sum, copysign(1.0 / length, sum.z))
                                           : (Vector){0, 0, 1};
}

static StageShape shape_about(const Bodies *bodies, Bulk bulk, Vector axis)
{
    double heights = 0.0;
    double distances = 0.0;
    for (size_t i = 0; i < bodies->count; i += sample_stride(bodies)) {
        const Vector offset = vector_subtract(vector_at(bodies->position, i), bulk.center);
        if (vector_length(offset) <= bulk.radius) {
            heights += fabs(vector_dot(offset, axis));
            distances += vector_length(offset);
        }
    }
    return heights > MAX_FLATNESS * distances ? STAGE_BALL : STAGE_DISC;
}

Stage stage_fit(const Bodies *bodies, Bulk bulk)
{
    /* A lone body is shown with room for planets; a lone point has no size to go by. */
    const double room = bodies->count == 1 ? 10.0 : 1.0 / FILLED_SHARE;
    const Vector up = orbital_axis(bodies, bulk);
    Stage stage = stage_about_origin(isnormal(bulk.radius * bulk.radius) ? bulk.radius * room : 1.0,
                                     shape_about(bodies, bulk, up));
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
    const Bulk bulk = bulk_within(bodies, stage->widest / stage->scale);
    const float radius =
        (float)min_double(bulk.radius * stage->scale / FULLEST_SHARE, stage->widest);
    stage->wanted.center = stage_from_world(stage, bulk.center, time);
    stage->wanted.radius =
        max_float(max_float(radius, STAGE_RADIUS), stage->wanted.radius * RELAXATION);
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
    if (tick % TICKS_PER_SURVEY == 0) {
        survey(stage, bodies, time);
    }
    framing->radius = mix_float(framing->radius, stage->wanted.radius, GLIDE);
    for (int axis = 0; axis < 3; axis++) {
        framing->center.raw[axis] =
            mix_float(framing->center.raw[axis], stage->wanted.center.raw[axis], GLIDE);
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
