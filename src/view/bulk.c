#include "view/bulk.h"

#include <stdlib.h>

#include "base/scalar.h"
#include "view/channel.h"

enum {
    EVEN_SAMPLES = 512, /* Enough bodies to judge a percentile by. */
    HEAVY_SAMPLES = 16, /* A body with more than one part in this many of the mass is heavy. */
    CORE_CANDIDATES = 24,
    CROWD_FROM = 20,
};

/* A gap of so many times in distance makes strays of those beyond it, if they are so few. */
static const struct {
    double gap;
    double share;
} stray_rules[] = {{12.0, 0.2}, {100.0, 0.25}};

/* A crowd's edge is at the 95th percentile, but a thin halo reaches to twice the 75th at most. */
#define EDGE_SHARE 0.95
#define BODY_SHARE 0.75
#define HALO_RATIO 2.0

#define MIN_KEPT 0.4      /* Of the weight: one of two like halves is enough. */
#define FEWEST_KEPT 0.25  /* Of the bodies: a star is not enough, once its dust has flown. */
#define LOYALTY 0.7       /* The former core's cost is scaled by this. */
#define MIN_ALIGNMENT 0.5 /* The mean of the orbits' unit normals, for them to share a plane. */
#define MAX_FLATNESS 0.25 /* Mean height over mean distance, for a disc; a ball has 0.5. */

typedef struct Member {
    double distance; /* From the core. */
    double weight;   /* Half of all weight goes by number, and half by mass. */
    Vector position;
    double radius;
    bool heavy;
    size_t place; /* Before a sort. Ties keep their order, whatever the C library. */
} Member;

typedef struct Sample {
    Member members[EVEN_SAMPLES + HEAVY_SAMPLES];
    size_t count;
} Sample;

/* Odd, so that it does not pick only one of two kinds that alternate. */
static size_t sample_stride(const ParticleData *data)
{
    return divide_up(data->count, EVEN_SAMPLES) | 1U;
}

static void take_sample(const ParticleData *data, Sample *sample)
{
    double total = 0.0;
    for (size_t i = 0; i < data->count; i++) {
        total += particle_mass(data, i);
    }
    const size_t stride = sample_stride(data);
    /* A few planets among much dust are all shown, however light. */
    const bool few_planets =
        data->count >= CROWD_FROM && particles_count_celestial(data) <= HEAVY_SAMPLES;
    double weights = 0.0;
    sample->count = 0;
    for (size_t i = 0, next = 0; i < data->count; i++) {
        const bool heavy = particle_mass(data, i) * HEAVY_SAMPLES > total ||
                           (few_planets && particle_is_celestial(data, i));
        if ((heavy || i == next) && sample->count < COUNT_OF(sample->members)) {
            const double share = total > 0.0 ? particle_mass(data, i) / total : 0.0;
            const double weight =
                (share + 1.0 / (double)data->count) * (heavy ? 1.0 : (double)stride);
            sample->members[sample->count++] = (Member){
                0.0, weight, particle_position(data, i), particle_radius(data, i), heavy, 0};
            weights += weight;
        }
        next += i == next ? stride : 0;
    }
    for (size_t i = 0; i < sample->count; i++) {
        sample->members[i].weight /= weights;
    }
}

/* The medoid: the body with the least weighted distance to the rest. Unlike a mean or a median, it
 * is never in the empty space between two clumps. */
static Vector find_core(const Sample *sample, double leash, Vector before)
{
    const size_t stride = divide_up(sample->count, CORE_CANDIDATES) | 1U;
    Vector core = sample->members[0].position;
    double least = INFINITY;
    for (size_t i = 0; i < sample->count; i++) {
        const Vector at = sample->members[i].position;
        if (i % stride != 0 && !sample->members[i].heavy) {
            continue;
        }
        double cost = 0.0;
        for (const Member *other = sample->members; other < sample->members + sample->count;
             other++) {
            cost += other->weight * vector_distance(other->position, at);
        }
        cost *= vector_distance(at, before) <= leash ? LOYALTY : 1.0;
        core = cost < least ? at : core;
        least = min_double(cost, least);
    }
    return core;
}

static int compare_members(const void *first, const void *second)
{
    const Member *a = first;
    const Member *b = second;
    return a->distance != b->distance ? (a->distance > b->distance) - (a->distance < b->distance)
                                      : (a->place > b->place) - (a->place < b->place);
}

static void sort_about(Sample *sample, Vector center, Vector height)
{
    for (size_t i = 0; i < sample->count; i++) {
        const Vector offset = vector_subtract(sample->members[i].position, center);
        const double extra = vector_dot(offset, height);
        sample->members[i].distance = sqrt(vector_dot(offset, offset) + extra * extra);
        sample->members[i].place = i;
    }
    qsort(sample->members, sample->count, sizeof *sample->members, compare_members);
}

/* Cuts a sorted sample short at the first stray, or at the leash. Returns true for the leash. */
static bool drop_outsiders(Sample *sample, double leash)
{
    double weight = 0.0;
    for (size_t i = 1; i < sample->count; i++) {
        const double inner = sample->members[i - 1].distance;
        const double outer = sample->members[i].distance;
        weight += sample->members[i - 1].weight;
        bool stray = false;
        for (size_t r = 0; r < COUNT_OF(stray_rules); r++) {
            stray |= outer > stray_rules[r].gap * inner &&
                     (double)(sample->count - i) <= stray_rules[r].share * (double)sample->count;
        }
        if (inner > 0.0 && weight >= MIN_KEPT && (double)i >= FEWEST_KEPT * (double)sample->count &&
            (stray || outer > leash)) {
            sample->count = i;
            return outer > leash;
        }
    }
    return false;
}

static double radius_of(const Sample *sorted)
{
    const Member *members = sorted->members;
    const double last = (double)(sorted->count - 1);
    const double body = members[(size_t)(BODY_SHARE * last)].distance;
    const double edge =
        sorted->count < CROWD_FROM || body == 0.0
            ? INFINITY
            : min_double(members[(size_t)ceil(EDGE_SHARE * last)].distance, HALO_RATIO * body);
    double radius = 0.0;
    for (const Member *member = members; member < members + sorted->count; member++) {
        const double distance =
            member->heavy ? member->distance : min_double(member->distance, edge);
        radius = max_double(radius, distance + (distance == member->distance ? member->radius : 0));
    }
    return radius;
}

/* Of the bodies within `reach` of the core. If none has mass, all weigh alike. */
static Bulk center_of_mass(const ParticleData *data, Vector core, double reach, bool massless)
{
    Vector moment = {0};
    Vector momentum = {0};
    double total = 0.0;
    bool anchored = false;
    for (size_t i = 0; i < data->count; i++) {
        const Vector offset = vector_subtract(particle_position(data, i), core);
        if (vector_length(offset) <= reach) {
            const double mass = massless ? 1.0 : particle_mass(data, i);
            moment = vector_add(moment, vector_scale(offset, mass));
            momentum =
                vector_add(momentum, vector_scale(particle_vector(data, COLUMN_VX, i), mass));
            total += mass;
            anchored |= particle_value(data, COLUMN_FIXED, i) != 0.0;
        }
    }
    return (Bulk){.center = vector_add(core, vector_scale(moment, 1.0 / total)),
                  .velocity = vector_scale(momentum, anchored ? 0.0 : 1.0 / total)};
}

Bulk bulk_within(const ParticleData *data, Outlook outlook)
{
    if (data->count == 0) {
        return (Bulk){0};
    }
    Sample sample;
    take_sample(data, &sample);
    const Vector core = find_core(&sample, outlook.leash, outlook.center);
    sort_about(&sample, core, (Vector){0});
    const bool partial = drop_outsiders(&sample, outlook.leash);
    const double reach =
        min_double(2.0 * radius_of(&sample), sample.members[sample.count - 1].distance);
    Bulk bulk = center_of_mass(data, core, reach, false);
    if (!isfinite(vector_length(bulk.center))) {
        bulk = center_of_mass(data, core, reach, true);
    }
    sort_about(&sample, bulk.center, outlook.height);
    bulk.radius = radius_of(&sample);
    bulk.partial = partial;
    return bulk;
}

Bulk bulk_of(const ParticleData *data)
{
    return bulk_within(data, (Outlook){.leash = INFINITY});
}

Bulk bulk_bounds(const ParticleData *data, const Vector *corners, size_t corner_count,
                 double deviations)
{
    double middle[3];
    double half[3];
    for (size_t axis = 0; axis < 3; axis++) {
        Range range = channel_range(&(Channel){.column = axis}, data, deviations, BODY_UNSTATED);
        for (size_t i = 0; i < corner_count; i++) {
            const double at = (double[]){corners[i].x, corners[i].y, corners[i].z}[axis];
            range = i + data->count == 0
                        ? (Range){at, at}
                        : (Range){min_double(range.low, at), max_double(range.high, at)};
        }
        half[axis] = 0.5 * (range.high - range.low);
        middle[axis] = range.low + half[axis];
    }
    Bulk bulk = {.center = vector_of(middle), .half_size = vector_of(half)};
    double farthest = corner_count > 0 ? INFINITY : 0.0;
    for (size_t i = 0; corner_count == 0 && i < data->count; i++) {
        const Vector offset = vector_subtract(particle_position(data, i), bulk.center);
        farthest = max_double(vector_dot(offset, offset), farthest);
    }
    bulk.radius = min_double(sqrt(farthest), vector_length(bulk.half_size));
    return bulk;
}

Vector bulk_axis(const ParticleData *data, Bulk bulk)
{
    Vector sum = {0};
    double orbits = 0.0;
    for (size_t i = 0; i < data->count; i += sample_stride(data)) {
        const Vector offset = vector_subtract(particle_position(data, i), bulk.center);
        const Vector motion = vector_subtract(particle_vector(data, COLUMN_VX, i), bulk.velocity);
        const Vector normal = vector_direction(vector_cross(offset, motion), (Vector){0});
        sum = vector_add(sum, normal);
        orbits += vector_length(normal);
    }
    const double length = vector_length(sum);
    return length > MIN_ALIGNMENT * orbits ? vector_scale(sum, copysign(1.0 / length, sum.z))
                                           : (Vector){0, 0, 1};
}

bool bulk_is_flat(const ParticleData *data, Bulk bulk, Vector axis)
{
    double heights = 0.0;
    double distances = 0.0;
    for (size_t i = 0; i < data->count; i += sample_stride(data)) {
        const Vector offset = vector_subtract(particle_position(data, i), bulk.center);
        if (vector_length(offset) <= bulk.radius) {
            heights += fabs(vector_dot(offset, axis));
            distances += vector_length(offset);
        }
    }
    return heights <= MAX_FLATNESS * distances;
}
