/* How large a recorded body is drawn. Few files say, so most sizes come from the spacing. */
#include "base/sort.h"
#include "io/trajectory/elements.h"
#include "models/replay/state.h"

/* Shares of the way to the nearest neighbour that two bodies fill: bonded atoms run together, and
 * others leave a gap to see through. */
#define ELEMENT_FILL 1.15
#define PLAIN_FILL 0.92

/* In stage units. */
#define LONE_RADIUS 0.6   /* With no neighbour to go by. */
#define LARGEST_PLAIN 1.6 /* A few points far apart should not fill the view. */
#define PLAIN_TO_SEE 0.3  /* A star or planet smaller than this is given a size. */
#define STAR_RADIUS 0.9
#define SMALLEST_PLANET 0.2
#define LARGEST_PLANET 0.6
#define ROOMY_COUNT 24.0 /* More planets than this are drawn smaller. */

/* Times the usual size, at the two ends of a range. */
#define MIN_SHOWN 0.3
#define MAX_SHOWN 1.25

enum {
    SPACING_SAMPLES = 31
};

static bool is_heavenly(const TableBody *body)
{
    return body->kind == TABLE_KIND_STAR || body->kind == TABLE_KIND_PLANET;
}

/* In angstroms; 0 for what is no element. */
static double element_radius(const char *name)
{
    const Element *element = element_named(name);
    return element ? element->radius : 0.0;
}

/* The unit at which this body would fill its share of the way to its nearest neighbour. */
static double unit_beside(const DataFrame *bodies, const TableBody *body, double scale)
{
    const char *nearest = NULL;
    double least = INFINITY;
    for (size_t i = 0; i < bodies->count; i++) {
        const Vector other = {bodies->columns[0].values[i], bodies->columns[1].values[i],
                              bodies->columns[2].values[i]};
        const Vector apart = vector_subtract(other, vector_of(body->position));
        const double square = vector_dot(apart, apart);
        if (square > 0.0 && square < least) {
            least = square;
            nearest = data_frame_name(bodies, i);
        }
    }
    if (!nearest) {
        return LONE_RADIUS;
    }
    const double gap = sqrt(least) * scale;
    const double own = element_radius(body->name);
    const double other = element_radius(nearest);
    return own > 0.0 && other > 0.0 ? ELEMENT_FILL * gap / (own + other)
                                    : min_double(PLAIN_FILL * gap / 2.0, LARGEST_PLAIN);
}

Sizing sizing_for(const DataFrame *first, const Setting *setting)
{
    const DataFrame *bodies = first;
    double units[SPACING_SAMPLES] = {LONE_RADIUS};
    const size_t samples = min_size(SPACING_SAMPLES, bodies->count);
    for (size_t i = 0; i < samples; i++) {
        const TableBody sample = table_body_get(bodies, i * bodies->count / samples);
        units[i] = unit_beside(bodies, &sample, setting->scale);
    }
    sort_doubles(units, samples);

    Sizing sizing = {.unit = units[samples / 2]};
    double planets = 1.0;
    for (size_t i = 0; i < bodies->count; i++) {
        const TableBody stored = table_body_get(bodies, i);
        const TableBody *body = &stored;
        sizing.true_radii |= body->radius * setting->scale >= PLAIN_TO_SEE;
        if (body->kind == TABLE_KIND_PLANET) {
            planets++;
            sizing.heaviest_planet = max_double(sizing.heaviest_planet, body->mass);
        }
    }
    sizing.planet_shrink = sqrt(min_double(ROOMY_COUNT / planets, 1.0));
    return sizing;
}

static double heavenly_radius(const Sizing *sizing, const TableBody *body)
{
    const double rank = clamp_double(sqrt(sqrt(body->mass / sizing->heaviest_planet)), 0.0, 1.0);
    return body->kind == TABLE_KIND_STAR
               ? STAR_RADIUS
               : sizing->planet_shrink *
                     (SMALLEST_PLANET + (LARGEST_PLANET - SMALLEST_PLANET) * rank);
}

/* Looking up an element is slow beside the rest, and a frame has few. */
typedef struct RadiusMemo {
    const char *names[16];
    double radii[16];
} RadiusMemo;

static double relative_radius(RadiusMemo *memo, const char *name)
{
    const size_t slot = (uintptr_t)name % COUNT_OF(memo->names);
    if (memo->names[slot] != name) {
        const double radius = element_radius(name);
        memo->names[slot] = name;
        memo->radii[slot] = radius > 0.0 ? radius : 1.0;
    }
    return memo->radii[slot];
}

void replay_size_spheres(const Replay *replay, SphereList *spheres)
{
    const Sizing *sizing = &replay->sizing;
    const Channel *channel = &replay->channels.items[replay->size_channel];
    const bool by_value = channel_is_number(channel) || channel->kind == CHANNEL_TYPE;
    const Range range = by_value ? channel_range(channel, replay->frame) : (Range){0};
    RadiusMemo memo = {0};
    for (size_t i = 0; i < spheres->count; i++) {
        const TableBody stored = table_body_get(replay->frame, i);
        const TableBody *body = &stored;
        const bool stated = body->radius > 0.0 && channel->kind != CHANNEL_ELEMENT &&
                            (sizing->true_radii || !is_heavenly(body));
        double radius = stated              ? body->radius * replay->setting.scale
                        : is_heavenly(body) ? heavenly_radius(sizing, body)
                                            : sizing->unit * relative_radius(&memo, body->name);
        if (by_value && !(stated && channel->kind == CHANNEL_RADIUS)) {
            const double share = range_share(range, channel_value(channel, replay->frame, i));
            radius *= MIN_SHOWN + (MAX_SHOWN - MIN_SHOWN) * share;
        }
        spheres->items[i].radius =
            (float)clamp_double(radius * replay_settings(replay->scene)->scale, 1e-6, 1e6);
    }
}
