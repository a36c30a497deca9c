#include "models/gravity/times.h"

#include <math.h>
#include <stdlib.h>

#include "base/scalar.h"
#include "base/sort.h"

/* Every pair of this many bodies is looked at; the rest only against the heaviest. */
enum {
    SAMPLE_BODIES = 256,
    SAMPLE_PAIRS = SAMPLE_BODIES * (SAMPLE_BODIES - 1) / 2,
};

/* Bodies that fall straight together would ask for no step at all. They are resolved until they
 * have closed to this share of their distance. */
#define DEEPEST_PLUNGE 0.01

/* A bounce needs fewer steps than a radian of orbit does, by about this factor. */
#define BOUNCE_LENIENCY 10.0

/* Made-up bodies come this close to the middle, as a share of the disc's radius. */
#define INNER_EDGE 0.1

typedef struct Pair {
    double distance;
    double speed;
    double closing_speed;
} Pair;

typedef struct Sample {
    size_t count;
    double distances[SAMPLE_PAIRS];
    double speeds[SAMPLE_PAIRS];
} Sample;

static Pair pair_of(const TableBody *a, const TableBody *b)
{
    double rr = 0.0, vv = 0.0, rv = 0.0;
    for (int axis = 0; axis < 3; axis++) {
        const double r = a->position[axis] - b->position[axis];
        const double v =
            (a->fixed ? 0.0 : a->velocity[axis]) - (b->fixed ? 0.0 : b->velocity[axis]);
        rr += r * r;
        vv += v * v;
        rv += r * v;
    }
    return (Pair){sqrt(rr), sqrt(vv), -rv / sqrt(rr)};
}

/* Of a Kepler orbit with mu = G (m1 + m2): q = h^2 / (mu (1 + e)). */
static double closest_approach(Pair pair, double mu)
{
    const double vv = pair.speed * pair.speed;
    const double energy = vv / 2.0 - mu / pair.distance;
    if (energy >= 0.0 && pair.closing_speed <= 0.0) {
        return pair.distance;
    }
    const double hh =
        pair.distance * pair.distance * (vv - pair.closing_speed * pair.closing_speed);
    const double e = sqrt(max_double(1.0 + 2.0 * (energy / mu) * (hh / mu), 0.0));
    return clamp_double(hh / (mu * (1.0 + e)), DEEPEST_PLUNGE * pair.distance, pair.distance);
}

static double radian_time(double distance, double mu)
{
    return mu > 0.0 && distance > 0.0 ? distance * sqrt(distance / mu) : INFINITY;
}

static double encounter_time(const Scene *scene, Pair pair, double mass, double radii)
{
    const GravitySettings *gravity = &scene->gravity;
    const double mu = gravity->constant * mass;
    const double core = gravity->law == GRAVITY_SHIFTED ? gravity->shift : gravity->softening;
    const double closest = max_double(closest_approach(pair, mu), core);
    if (collision_settings(scene)->method == COLLISIONS_NONE || radii == 0.0) {
        return radian_time(closest, mu);
    }
    const double impact_speed = sqrt(pair.speed * pair.speed + 2.0 * mu / max_double(radii, core));
    return min_double(BOUNCE_LENIENCY * radii / impact_speed,
                      radian_time(max_double(closest, radii), mu));
}

static double lap_time(double distance, double speed, double mu)
{
    const double crossing = speed > 0.0 && distance > 0.0 ? distance / speed : INFINITY;
    return 2.0 * PI * min_double(crossing, radian_time(distance, mu));
}

/* Pairs at one point, or fixed in place, have nothing to resolve and are passed over. */
static bool meet(const Scene *scene, const TableBody *a, const TableBody *b, Pair *pair,
                 GravityTimes *times)
{
    *pair = pair_of(a, b);
    if (pair->distance == 0.0 || (a->fixed && b->fixed)) {
        return false;
    }
    const double time = encounter_time(scene, *pair, a->mass + b->mass, a->radius + b->radius);
    times->encounter = min_double(time, times->encounter);
    return true;
}

static void measure_table(const Scene *scene, Sample *sample, GravityTimes *times)
{
    const TableBody *bodies = scene->data->bodies.rows.items;
    const size_t count = scene->data->bodies.rows.count;
    double mass = 0.0;
    size_t heaviest = 0;
    for (size_t i = 0; i < count; i++) {
        mass += bodies[i].mass;
        heaviest = bodies[i].mass > bodies[heaviest].mass ? i : heaviest;
    }
    Pair pair;
    for (size_t i = 0; i < count; i++) {
        meet(scene, &bodies[i], &bodies[heaviest], &pair, times);
    }
    const size_t stride = divide_up(count, SAMPLE_BODIES);
    for (size_t i = 0; i < count; i += stride) {
        for (size_t j = 0; j < i; j += stride) {
            if (meet(scene, &bodies[i], &bodies[j], &pair, times)) {
                sample->distances[sample->count] = pair.distance;
                sample->speeds[sample->count++] = pair.speed;
            }
        }
    }
    times->lap = lap_time(median(sample->distances, sample->count),
                          median(sample->speeds, sample->count), scene->gravity.constant * mass);
}

static GravityTimes measure_planets(const Scene *scene)
{
    const SystemSettings *system = system_settings(scene);
    const double planets = (double)min_size(scene->count, system->crowd);
    const double mass = system->star_mass + planets * (system->lightest + system->heaviest) / 2.0;
    const double speed = system->swirl / system->spread;
    const double edge = INNER_EDGE * system->spread;
    const Pair inner = {.distance = edge, .speed = sqrt(scene->gravity.constant * mass / edge)};
    return (GravityTimes){
        .lap = lap_time(system->spread, speed, scene->gravity.constant * mass),
        .encounter = encounter_time(scene, inner, mass, 2.0 * system->smallest),
    };
}

static GravityTimes measure_galaxies(const Scene *scene)
{
    const GalaxySettings *galaxies = &system_settings(scene)->galaxies;
    const double mu = scene->gravity.constant * galaxies->mass;
    const double edge = clamp_double(scene->gravity.softening, 0.25 * INNER_EDGE * galaxies->radius,
                                     INNER_EDGE * galaxies->radius);
    const Pair inner = {.distance = edge, .speed = sqrt(mu / edge)};
    return (GravityTimes){lap_time(galaxies->radius, 0.0, mu),
                          encounter_time(scene, inner, galaxies->mass, 0.0)};
}

/* Its bodies are about as wide as a row of its box. */
static GravityTimes measure_gas(const Scene *scene)
{
    const double rows =
        sqrt((double)max_size(scene->count, 1) / system_settings(scene)->gas.packing);
    const double fall =
        radian_time(wall_settings(scene)->distance, scene->gravity.constant * (double)scene->count);
    const double crossing =
        min_double(wall_settings(scene)->distance / system_settings(scene)->gas.speed, fall);
    return (GravityTimes){2.0 * PI * crossing, BOUNCE_LENIENCY * crossing / rows};
}

static GravityTimes measure_cluster(const Scene *scene)
{
    const ClusterSettings *cluster = &system_settings(scene)->cluster;
    const double stars = (double)max_size(scene->count, 1);
    const Pair close = {.distance = cluster->radius / sqrt(stars)};
    return (GravityTimes){lap_time(cluster->radius, 0.0, scene->gravity.constant * cluster->mass),
                          encounter_time(scene, close, cluster->mass / stars, 0.0)};
}

bool gravity_times(const Scene *scene, GravityTimes *times, Error *error)
{
    if (!scene_has_table(scene)) {
        *times = system_settings(scene)->layout == LAYOUT_GALAXIES  ? measure_galaxies(scene)
                 : system_settings(scene)->layout == LAYOUT_GAS     ? measure_gas(scene)
                 : system_settings(scene)->layout == LAYOUT_CLUSTER ? measure_cluster(scene)
                                                                    : measure_planets(scene);
        return true;
    }
    Sample *sample = calloc(1, sizeof *sample);
    if (!sample) {
        return error_no_memory(error);
    }
    *times = (GravityTimes){INFINITY, INFINITY};
    measure_table(scene, sample, times);
    free(sample);
    return true;
}
