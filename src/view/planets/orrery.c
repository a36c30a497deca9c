#include "view/planets/orrery.h"

#include <stdlib.h>

#include "base/sort.h"
#include "physics/integrators/kepler.h"

#define INNERMOST 3.4 /* Where the orbits are drawn, in stage units. */
#define OUTERMOST 19.0
#define ALIKE 1.05           /* Orbits within this ratio share a place. */
#define ROOMINESS 0.5        /* How much a gap grows with the logarithm of its true ratio. */
#define MAX_ECCENTRICITY 0.5 /* A comet has no place of its own. */

enum {
    MAX_PLACES = 24,
    LAP_POINTS = 240,
};

/* True semi-major axes, rising, and how far out each is drawn, from 0 to 1. */
typedef struct Places {
    double axes[MAX_PLACES];
    double shares[MAX_PLACES];
    size_t count;
} Places;

static uint32_t find_sun(const ParticleData *data)
{
    uint32_t sun = 0;
    particles_rank_by_mass(data, BODY_UNSTATED, &sun, 1);
    return sun;
}

static Orbit orbit_about(const ParticleData *data, size_t sun, size_t body, double constant)
{
    return (Orbit){constant * (particle_mass(data, sun) + particle_mass(data, body)),
                   vector_subtract(particle_position(data, body), particle_position(data, sun)),
                   vector_subtract(particle_vector(data, COLUMN_VX, body),
                                   particle_vector(data, COLUMN_VX, sun))};
}

/* 0 if it is not bound. */
static double axis_of(Orbit orbit)
{
    const double axis = 1.0 / (2.0 / vector_length(orbit.position) -
                               vector_dot(orbit.velocity, orbit.velocity) / orbit.mu);
    return isnormal(axis) && axis > 0.0 ? axis : 0.0;
}

/* The same, or 0 if it is no planet on a round orbit. */
static double planet_axis(const ParticleData *data, size_t sun, size_t body, double constant)
{
    const Orbit orbit = orbit_about(data, sun, body, constant);
    const double axis = particle_is_celestial(data, body) ? axis_of(orbit) : 0.0;
    return axis > 0.0 && kepler_pericenter(orbit) > (1.0 - MAX_ECCENTRICITY) * axis ? axis : 0.0;
}

Stage orrery_stage(const ParticleData *data, double gravity_constant)
{
    const uint32_t sun = find_sun(data);
    double outermost = 0.0;
    for (size_t i = 0; i < data->count; i++) {
        outermost = max_double(outermost, planet_axis(data, sun, i, gravity_constant));
    }
    Stage stage = stage_fit(data, bulk_of(data));
    if (outermost > 0.0) {
        stage.scale = OUTERMOST / outermost;
        stage.follows = false;
    }
    return stage;
}

static bool is_satellite(const Moons *moons, const ParticleData *data, size_t sun, size_t body)
{
    const Moon *moon = moons_entry(moons, particle_id(data, body));
    return moon && moon->host != particle_id(data, sun);
}

static Places find_places(const Moons *moons, const ParticleData *data, size_t sun, double constant)
{
    Places places = {.count = 0};
    for (size_t i = 0; i < data->count && places.count < MAX_PLACES; i++) {
        const double axis = planet_axis(data, sun, i, constant);
        bool is_new = axis > 0.0 && !is_satellite(moons, data, sun, i);
        for (size_t k = 0; k < places.count; k++) {
            is_new &= axis > ALIKE * places.axes[k] || places.axes[k] > ALIKE * axis;
        }
        places.axes[places.count] = axis;
        places.count += is_new;
    }
    sort_doubles(places.axes, places.count);
    for (size_t k = 1; k < places.count; k++) {
        places.shares[k] = places.shares[k - 1] + 1.0 +
                           ROOMINESS * portable_log(places.axes[k] / places.axes[k - 1]);
    }
    for (size_t k = 1; k < places.count; k++) {
        places.shares[k] /= places.shares[places.count - 1];
    }
    return places;
}

/* In stage units. What lies between two planets is drawn between them. */
static double drawn_axis(const Places *places, double axis)
{
    if (axis <= places->axes[0]) {
        return INNERMOST * sqrt(axis / places->axes[0]);
    }
    size_t k = 1;
    while (k + 1 < places->count && places->axes[k] < axis) {
        k++;
    }
    const double way = portable_log(axis / places->axes[k - 1]) /
                       portable_log(places->axes[k] / places->axes[k - 1]);
    const double share = places->shares[k - 1] + way * (places->shares[k] - places->shares[k - 1]);
    return INNERMOST + (OUTERMOST - INNERMOST) * min_double(share, 1.0);
}

bool orrery_spread(Moons *moons, const ParticleData *data, const Stage *stage,
                   double gravity_constant)
{
    const uint32_t sun = find_sun(data);
    const Places places = find_places(moons, data, sun, gravity_constant);
    if (places.count < 2) {
        return true;
    }
    Moons spread = {0};
    if (!LIST_RESERVE(&spread, data->count)) {
        return false;
    }
    for (size_t i = 0; i < data->count; i++) {
        const double axis = axis_of(orbit_about(data, sun, i, gravity_constant));
        if (is_satellite(moons, data, sun, i)) {
            spread.items[spread.count++] = *moons_entry(moons, particle_id(data, i));
        } else if (axis > 0.0) {
            spread.items[spread.count++] =
                (Moon){particle_id(data, i), particle_id(data, sun), axis,
                       max_double(drawn_axis(&places, axis) / (axis * stage->scale), 1.0)};
        }
    }
    free(moons->items);
    *moons = spread;
    return true;
}

bool orrery_start_trails(Trails *trails, const Moons *moons, const ParticleData *data,
                         const Stage *stage, double gravity_constant, double time)
{
    const uint32_t sun = find_sun(data);
    for (size_t i = 0; i < data->count && trails->count < MAX_PLACES; i++) {
        const Moon *moon = moons_entry(moons, particle_id(data, i));
        const double axis = planet_axis(data, sun, i, gravity_constant);
        if (!moon || axis == 0.0 || is_satellite(moons, data, sun, i)) {
            continue;
        }
        const Orbit orbit = orbit_about(data, sun, i, gravity_constant);
        const double period = 2.0 * PI * axis * sqrt(axis / orbit.mu);
        const size_t slot = trails->count;
        for (int point = 0; point < LAP_POINTS; point++) {
            const Vector offset = kepler_advance(orbit, period * point / LAP_POINTS).position;
            const Vector place =
                vector_along(particle_position(data, sun), offset, moon->magnification);
            if (!trails_record(trails, slot, moon->id, stage_from_world(stage, place, time))) {
                return false;
            }
        }
    }
    return true;
}
