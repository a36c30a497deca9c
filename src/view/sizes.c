#include "view/sizes.h"

#include "base/sort.h"
#include "io/trajectory/elements.h"

/* In stage units. */
#define LARGEST_STAR 1.5
#define SMALLEST_STAR 0.35
#define LARGEST_PLANET 0.62
#define SMALLEST_PLANET 0.2
#define LONE_ATOM 0.6     /* With no neighbour to go by. */
#define LARGEST_PLAIN 1.6 /* A few points far apart should not fill the view. */

#define ROOMY_COUNT 24.0 /* More stars or planets than this are drawn smaller. */

/* Shares of the way to the nearest neighbour that a star fills, and that two atoms do: bonded ones
 * run together, and others leave a gap to see through. */
#define STAR_FILL 0.4
#define ELEMENT_FILL 1.15
#define PLAIN_FILL 0.92

/* Balls between sticks: in angstroms, and as shares of a covalent or a stated radius. */
#define LEAST_BALL 0.16
#define PLAIN_BALL 0.36
#define BALL_GROWTH 0.3
#define METAL_BALL 0.6
#define STATED_BALL 0.5

/* Times the usual size, at the two ends of a channel's range, which spans so many deviations. */
#define MIN_SHOWN 0.3
#define MAX_SHOWN 1.25
#define RANGE_DEVIATIONS 2.5

enum {
    SPACING_SAMPLES = 31,
    MEMO_SLOTS = 16,
};

/* In angstroms; 0 for what is no element. */
static double element_radius(const char *name)
{
    const Element *element = element_named(name);
    return element ? element->radius : 0.0;
}

/* The distance to the nearest particle that is somewhere else, or infinity. */
static double find_nearest(const ParticleData *data, size_t from, size_t *nearest)
{
    double least = INFINITY;
    for (size_t i = 0; i < data->count; i++) {
        const Vector apart =
            vector_subtract(particle_position(data, i), particle_position(data, from));
        const double square = vector_dot(apart, apart);
        if (square > 0.0 && square < least) {
            least = square;
            *nearest = i;
        }
    }
    return sqrt(least);
}

/* The median of the units at which some atoms would fill their share of the way to a neighbour. */
static void measure_atoms(Sizes *sizes, const ParticleData *data, double scale)
{
    double units[SPACING_SAMPLES] = {LONE_ATOM};
    double gaps[SPACING_SAMPLES];
    const size_t samples = min_size(SPACING_SAMPLES, data->count);
    for (size_t sample = 0; sample < samples; sample++) {
        const size_t atom = sample * data->count / samples;
        size_t nearest = atom;
        gaps[sample] = find_nearest(data, atom, &nearest);
        const double gap = gaps[sample] * scale;
        const double own = element_radius(particle_name(data, atom));
        const double other = element_radius(particle_name(data, nearest));
        units[sample] = nearest == atom ? LONE_ATOM
                        : own > 0.0 && other > 0.0
                            ? ELEMENT_FILL * gap / (own + other)
                            : min_double(PLAIN_FILL * gap / 2.0, LARGEST_PLAIN);
    }
    sort_doubles(units, samples);
    sizes->atom_unit = units[samples / 2];
    sizes->spacing = median(gaps, samples);
}

void sizes_start(Sizes *sizes, const ParticleData *data, double scale)
{
    SizeRank *ranks = sizes->ranks;
    double peers[2] = {1.0, 1.0};
    ranks[0] = ranks[1] = (SizeRank){0};
    for (size_t i = 0; i < data->count; i++) {
        const bool star = particle_kind(data, i) == BODY_STAR;
        peers[star] += !sizes->has_atoms || particle_is_celestial(data, i);
        ranks[star].widest = max_double(ranks[star].widest, particle_radius(data, i));
        ranks[star].heaviest = max_double(ranks[star].heaviest, particle_mass(data, i));
    }
    /* Dust does not make the planets smaller. Each count of peers is one too many. */
    const double planets = (double)particles_count_celestial(data) - peers[1] + 2.0;
    sizes->dust_share = 1.0;
    if (planets > 1.0 && planets < peers[0]) {
        sizes->dust_share = max_double(planets, ROOMY_COUNT) / max_double(peers[0], ROOMY_COUNT);
        peers[0] = planets;
    }
    uint32_t heaviest;
    const double clearance = sizes->roomy ? LARGEST_STAR
                             : particles_rank_by_mass(data, BODY_STAR, &heaviest, 1) > 0
                                 ? STAR_FILL * scale * find_nearest(data, heaviest, &(size_t){0})
                                 : 0.0;
    const Range bounds[] = {
        {SMALLEST_PLANET, LARGEST_PLANET},
        {SMALLEST_STAR, clamp_double(clearance, 1.2 * LARGEST_PLANET, LARGEST_STAR)}};
    for (size_t star = 0; star < 2; star++) {
        const double shrink = sqrt(min_double(ROOMY_COUNT / peers[star], 1.0));
        ranks[star].smallest = shrink * bounds[star].low;
        ranks[star].span = shrink * (bounds[star].high - bounds[star].low);
    }
    sizes->scale = scale;
    sizes->is_true = max_double(ranks[0].widest, ranks[1].widest) * scale >= sizes->min_true;
    if (sizes->has_atoms) {
        measure_atoms(sizes, data, scale);
    }
    sizes->first_added = !data->ids        ? SIZE_MAX
                         : data->count > 0 ? data->ids[data->count - 1] + 1
                                           : 0;
}

static bool shows_values(const Sizes *sizes)
{
    return sizes->channel.column != COLUMN_COLOR && sizes->channel.column != COLUMN_NAME;
}

void sizes_prepare(Sizes *sizes, const ParticleData *data)
{
    if (shows_values(sizes)) {
        sizes->range = channel_range(&sizes->channel, data, RANGE_DEVIATIONS, BODY_UNSTATED);
    }
}

/* By radius if it has one, or else by mass. */
static double ranked_radius(const Sizes *sizes, const ParticleData *data, size_t i)
{
    const SizeRank *rank = &sizes->ranks[particle_kind(data, i) == BODY_STAR];
    const double radius = particle_radius(data, i);
    const float place = radius > 0.0 ? sqrtf((float)(radius / rank->widest))
                        : rank->heaviest > 0.0
                            ? sqrtf(sqrtf((float)(particle_mass(data, i) / rank->heaviest)))
                            : 0.5f;
    return particle_id(data, i) >= sizes->first_added
               ? ADDED_RADIUS
               : (rank->smallest + rank->span * min_float(place, 1.0f)) *
                     (particle_is_celestial(data, i) ? 1.0 : sizes->dust_share);
}

/* In angstroms. A metal stays large, as it is mostly an ion or part of a surface. */
static double ball_radius(const char *name)
{
    const Element *element = element_named(name);
    return !element ? PLAIN_BALL
           : element_is_metal((size_t)(element - elements))
               ? METAL_BALL * element->radius
               : LEAST_BALL + BALL_GROWTH * element->radius;
}

static double atom_radius(const Sizes *sizes, const char *name)
{
    const double covalent = element_radius(name);
    return sizes->ball_unit > 0.0 ? sizes->ball_unit * ball_radius(name)
                                  : sizes->atom_unit * (covalent > 0.0 ? covalent : 1.0);
}

void sizes_paint(const Sizes *sizes, const ParticleData *data, double widening, size_t first,
                 size_t count, float *restrict out)
{
    /* Looking up an element is slow beside the rest, and a frame has few. */
    const char *names[MEMO_SLOTS] = {0};
    double radii[MEMO_SLOTS] = {0};
    const size_t column = sizes->channel.column;
    for (size_t i = first; i < first + count; i++) {
        const bool atom = sizes->has_atoms && !particle_is_celestial(data, i);
        double radius = particle_radius(data, i) * sizes->scale;
        const bool stated = radius > 0.0 && column != COLUMN_NAME && (sizes->is_true || atom);
        if (!stated && atom) {
            const char *name = particle_name(data, i);
            const size_t slot = (uintptr_t)name % (MEMO_SLOTS - 1);
            radii[slot] = names[slot] == name ? radii[slot] : atom_radius(sizes, name);
            names[slot] = name;
            radius = radii[slot];
        } else if (atom && sizes->ball_unit > 0.0) {
            radius *= STATED_BALL;
        } else if (!stated) {
            radius = widening * ranked_radius(sizes, data, i);
        }
        if (shows_values(sizes) && !(stated && column == COLUMN_RADIUS)) {
            const double share = range_share(sizes->range, channel_value(&sizes->channel, data, i));
            radius *= MIN_SHOWN + (MAX_SHOWN - MIN_SHOWN) * share;
        }
        *out++ = (float)clamp_double(radius * sizes->magnification, 1e-6, 1e6);
    }
}
