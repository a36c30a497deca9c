#include "physics/integrators/binary.h"

#include "base/portable_math.h"
#include "base/scalar.h"

/* A pair is joined well within the distance at which it is split, so that it does not flicker. */
#define JOIN_WITHIN 0.5

/* A pair that will leave that distance crosses no more than this share of it in a step. */
#define CROSSING_SHARE 0.25

/* From this many times its size, a pair's pull is within 4e-5 of that of a point. */
#define NEAR_SIZES 100.0

/* A miss is rounding if it is below these shares of the distance and of the coordinates. */
#define MISS_OF_DISTANCE 1e-12
#define MISS_OF_PLACE 1e-14

static double distance_square(const Bodies *sources, size_t slot, Vector position)
{
    const Vector offset = vector_subtract(vector_at(sources->position, slot), position);
    return vector_dot(offset, offset);
}

size_t binary_partner(const Bodies *sources, size_t self, Body body)
{
    size_t partner = sources->count;
    double fastest = -1.0;
    for (size_t k = 0; k < sources->count; k++) {
        const double square = distance_square(sources, k, body.position);
        const Vector velocity = vector_subtract(vector_at(sources->velocity, k), body.velocity);
        const double rate =
            (vector_dot(velocity, velocity) + 2.0 * (body.mass + sources->mass[k]) / sqrt(square));
        if (k != self && !(rate <= fastest * square)) {
            fastest = rate / square;
            partner = k;
        }
    }
    return partner;
}

size_t binary_toucher(const Bodies *sources, size_t self, Body body)
{
    for (size_t k = 0; k < sources->count; k++) {
        const double radii = body.radius + sources->radius[k];
        if (k != self && distance_square(sources, k, body.position) <= radii * radii) {
            return k;
        }
    }
    return sources->count;
}

/* How far apart the pair may be. A light neighbour raises no tide, but it would feel the lack of
 * the pair's quadrupole, so none counts as lighter than the pair. */
static double reach_of(const Binary *binary, const Bodies *sources, double distance,
                       BinaryLimits limits)
{
    const Vector center = vector_at(sources->position, binary->slot[0]);
    const double mu = binary->entry.mu, per_mu = 1.0 / mu;
    double tide_square = 0.0;
    for (size_t k = 0; k < sources->count; k++) {
        if (k != binary->slot[0] && k != binary->slot[1]) {
            const double ratio = distance * distance / distance_square(sources, k, center);
            const double weight = max_double(sources->mass[k] * per_mu, 1.0) * ratio;
            tide_square = max_double(weight * weight * ratio, tide_square);
        }
    }
    const double quick = mu / distance * (limits.time / distance) * (limits.time / distance);
    const double by_time = distance * portable_pow(quick, 1.0 / 3.0);
    if (tide_square == 0.0) {
        return by_time;
    }
    /* Where the tide would equal their own pull. */
    const double rival = distance * portable_pow(tide_square, -1.0 / 6.0);
    const double share = limits.tide * rival / min_double(binary->apocenter, rival);
    const double by_tide = rival * min_double(sqrt(share), portable_pow(limits.tide, 1.0 / 3.0));
    return min_double(by_time, by_tide);
}

/* The others' potential at this separation, less that at none: its quadrupole, and about a fixed
 * body its dipole too. */
static double tidal_energy_of(const Binary *binary, const Bodies *sources, Vector separation)
{
    const Vector center = vector_at(sources->position, binary->slot[0]);
    const double dipole = sources->fixed[binary->slot[0]];
    double energy = 0.0;
    for (size_t k = 0; k < sources->count; k++) {
        if (k != binary->slot[0] && k != binary->slot[1]) {
            const Vector toward = vector_subtract(vector_at(sources->position, k), center);
            const double square = vector_dot(toward, toward);
            const double along = vector_dot(separation, toward) / square;
            const double across = vector_dot(separation, separation) / square;
            energy -= sources->mass[k] / sqrt(square) *
                      (dipole * along + 1.5 * along * along - 0.5 * across);
        }
    }
    return energy;
}

/* False unless they are within `share` of their reach. */
static bool fit_to_reach(Binary *binary, const Bodies *sources, Orbit now, double share,
                         BinaryLimits limits)
{
    const double distance = vector_length(now.position);
    const double reach = reach_of(binary, sources, distance, limits);
    const double spare = vector_dot(now.velocity, now.velocity) - 2.0 * now.mu / distance;
    binary->size = min_double(binary->apocenter, reach);
    binary->longest_step =
        binary->apocenter <= reach
            ? INFINITY
            : CROSSING_SHARE * reach / sqrt(max_double(spare, 0.0) + 2.0 * now.mu / reach);
    return distance <= share * reach;
}

/* Bodies that start at rest are on a straight line too, but a tide may yet bend it. So they are
 * left to ordinary steps until they have fallen half way. */
static Encounter classify_approach(Orbit orbit, Vector place)
{
    const double distance = vector_length(orbit.position);
    const double speed = vector_length(orbit.velocity);
    const double rounding = MISS_OF_DISTANCE * distance + MISS_OF_PLACE * vector_length(place);
    if (vector_length(vector_cross(orbit.position, orbit.velocity)) > rounding * speed) {
        return ENCOUNTER_TIGHT;
    }
    const bool falls =
        vector_dot(orbit.position, orbit.velocity) < 0.0 && speed * speed > orbit.mu / distance;
    return falls ? ENCOUNTER_MEETING : ENCOUNTER_LOOSE;
}

Encounter binary_join(Binary *binary, const Bodies *sources, size_t a, size_t b, Orbit orbit,
                      BinaryLimits limits)
{
    if (sources->fixed[b]) {
        const size_t fixed = b;
        b = a;
        a = fixed;
        orbit.position = vector_scale(orbit.position, -1.0);
        orbit.velocity = vector_scale(orbit.velocity, -1.0);
    }
    const double moving = sources->fixed[a] ? 0.0 : sources->mass[b];
    orbit.mu = sources->mass[a] + moving;
    if (!(orbit.mu > 0.0)) {
        return ENCOUNTER_LOOSE;
    }
    *binary = (Binary){.slot = {(uint32_t)a, (uint32_t)b},
                       .mass = {sources->mass[a], sources->mass[b]},
                       .share = moving / orbit.mu,
                       .entry = orbit,
                       .apocenter = kepler_apocenter(orbit)};
    if (kepler_pericenter(orbit) < sources->radius[a] + sources->radius[b] ||
        !fit_to_reach(binary, sources, orbit, JOIN_WITHIN, limits)) {
        return ENCOUNTER_LOOSE;
    }
    binary->tidal_energy = tidal_energy_of(binary, sources, orbit.position);
    return classify_approach(orbit, vector_at(sources->position, a));
}

bool binary_review(Binary *binary, const Bodies *sources, BinaryLimits limits)
{
    Orbit now = kepler_advance(binary->entry, binary->age);
    if (fit_to_reach(binary, sources, now, 1.0, limits)) {
        return true;
    }
    /* The work that the tide would have done meanwhile. */
    const double work = binary->tidal_energy - tidal_energy_of(binary, sources, now.position);
    const double gain = 2.0 * work / vector_dot(now.velocity, now.velocity);
    now.velocity = vector_scale(now.velocity, fabs(gain) < 1.0 ? sqrt(1.0 + gain) : 1.0);
    binary->entry = now;
    binary->age = 0.0;
    return false;
}

/* Always from the entry: a state near a deep pericentre has too few digits of its energy left. */
BinaryOffsets binary_offsets(const Binary *binary, double later)
{
    const Orbit now = kepler_advance(binary->entry, binary->age + later);
    const double first = -binary->share, second = 1.0 - binary->share;
    return (BinaryOffsets){{vector_scale(now.position, first), vector_scale(now.position, second)},
                           {vector_scale(now.velocity, first), vector_scale(now.velocity, second)}};
}

bool binary_is_near(const Binary *binary, Vector offset)
{
    const double near = NEAR_SIZES * binary->size;
    return vector_dot(offset, offset) < near * near;
}

double binary_rate_square(const Binary *binary)
{
    return 8.0 * binary->entry.mu / binary->size / (binary->size * binary->size);
}

Binary *binary_of(const BinaryList *binaries, size_t slot)
{
    for (size_t i = 0; i < binaries->count; i++) {
        if (binaries->items[i].slot[0] == slot || binaries->items[i].slot[1] == slot) {
            return &binaries->items[i];
        }
    }
    return NULL;
}

Encounter binary_swing(Orbit *orbit, Vector place, double radii, BinaryLimits limits)
{
    const double distance = vector_length(orbit->position);
    const double pericenter = kepler_pericenter(*orbit);
    if (!(distance * sqrt(distance / orbit->mu) < limits.swing) ||
        vector_dot(orbit->position, orbit->velocity) >= 0.0 || pericenter < radii ||
        pericenter > JOIN_WITHIN * distance) {
        return ENCOUNTER_LOOSE;
    }
    const Encounter encounter = classify_approach(*orbit, place);
    if (encounter == ENCOUNTER_TIGHT) {
        *orbit = kepler_mirror(*orbit);
    }
    return encounter;
}
