#include "models/gravity/layouts/galaxies.h"

#include "base/portable_math.h"
#include "base/random_vector.h"
#include "models/gravity/layouts/populate.h"

/* A disc's density falls off exponentially, and ends after this many scale lengths. */
#define SCALE_LENGTHS 3.5

/* The r.m.s. height of the disc, as a share of its radius. */
#define THICKNESS 0.012

/* One star in this many is in the bulge, where orbits lie at all angles, and are this much smaller.
 */
enum {
    BULGE_EVERY = 9
};
#define BULGE_SIZE 0.3

/* This share of a disc starts in two trailing arms, which wind by so many radians for each e-fold
 * of distance, and are so many radians wide. */
#define ARM_SHARE 0.6
#define ARM_WINDING 2.6
#define ARM_WIDTH 0.3

/* While their orbits are set, the galaxies are this many radii apart, and hardly feel each other.
 */
#define ISOLATION 100.0

#define FLUNG_MASS_SHARE 0.25

static const Rgb core_color = {255, 212, 153};
static const Rgb rim_colors[GALAXY_COUNT] = {{111, 173, 255}, {255, 134, 149}};

static bool is_in_bulge(size_t body)
{
    return body / GALAXY_COUNT % BULGE_EVERY == 0;
}

/* The share of its galaxy's stars that start nearer to the middle. */
static double rank_of(const Scene *scene, size_t body)
{
    return (double)body / (double)scene->count;
}

static double mass_of(const GalaxySettings *settings, size_t galaxy)
{
    return galaxy == 0 ? settings->mass : settings->mass * settings->ratio;
}

/* Both have the same surface density. */
static double radius_of(const GalaxySettings *settings, size_t galaxy)
{
    return galaxy == 0 ? settings->radius : settings->radius * sqrt(settings->ratio);
}

/* Solves 1 - (1 + x) e^-x = share of the same at the rim, by Newton's method from the inflection.
 */
static double disc_distance(double share)
{
    const double outside =
        1.0 - share * (1.0 - (1.0 + SCALE_LENGTHS) * portable_exp(-SCALE_LENGTHS));
    double x = 1.0;
    for (double step = 1.0; fabs(step) > 1e-4 * x; x += step) {
        step = (1.0 + x - outside * portable_exp(x)) / x;
    }
    return x / SCALE_LENGTHS;
}

/* In its galaxy's frame and radii. Its velocity is only a direction so far. */
static Body place_star(const Scene *scene, size_t body, Random *random)
{
    const double distance = disc_distance(rank_of(scene, body));
    const bool solid = scene->dimensions == 3;
    if (solid && is_in_bulge(body)) {
        const Vector outward = random_direction(random);
        const Vector sideways = vector_cross(random_direction(random), outward);
        return (Body){.position = vector_scale(outward, BULGE_SIZE * distance),
                      .velocity = vector_direction(sideways, (Vector){0})};
    }
    double angle = random_between(random, 0.0, 2.0 * PI);
    if (random_unit(random) < ARM_SHARE) {
        angle = (angle < PI ? 0.0 : PI) - ARM_WINDING * portable_log(distance) +
                ARM_WIDTH * random_normal(random);
    }
    const double cosine = portable_cos(angle);
    const double sine = portable_sin(angle);
    const double height = solid ? THICKNESS * random_normal(random) : 0.0;
    return (Body){.position = {distance * cosine, distance * sine, height},
                  .velocity = {-sine, cosine, 0.0}};
}

static Vector waiting_place(const GalaxySettings *settings, size_t galaxy)
{
    return (Vector){(double)galaxy * ISOLATION * settings->radius, 0.0, 0.0};
}

static void add_bodies(const Scene *scene, Random *random, Bodies *bodies)
{
    const GalaxySettings *settings = &system_settings(scene)->galaxies;
    for (size_t i = 0; i < scene->count; i++) {
        const size_t galaxy = i % GALAXY_COUNT;
        const size_t stars = (scene->count - 1 - galaxy) / GALAXY_COUNT;
        const bool nucleus = i < GALAXY_COUNT;
        Body body = nucleus ? (Body){0} : place_star(scene, i, random);
        body.position = vector_add(vector_scale(body.position, radius_of(settings, galaxy)),
                                   waiting_place(settings, galaxy));
        body.mass = mass_of(settings, galaxy) *
                    (nucleus ? settings->nucleus : (1.0 - settings->nucleus) / (double)stars);
        bodies_append(bodies, body);
    }
}

double galaxies_first_distance(const GalaxySettings *settings)
{
    const double e = settings->eccentricity;
    const double farthest = e < 1.0 ? settings->closest * (1.0 + e) / (1.0 - e) : INFINITY;
    return clamp_double(settings->distance, settings->closest, farthest);
}

/* The second galaxy as seen from the first, falling in along a Kepler orbit that lies in xy and
 * goes round anticlockwise, as the discs do before they are tilted. */
static Body relative_orbit(const Scene *scene)
{
    const GalaxySettings *settings = &system_settings(scene)->galaxies;
    const double mu = scene->gravity.constant * settings->mass * (1.0 + settings->ratio);
    const double e = settings->eccentricity;
    const double p = settings->closest * (1.0 + e);
    const double distance = galaxies_first_distance(settings);
    const double e_cosine = p / distance - 1.0;
    const double e_sine = sqrt(max_double(e * e - e_cosine * e_cosine, 0.0));
    return (Body){.position = {distance, 0.0, 0.0},
                  .velocity = vector_scale((Vector){-e_sine, 1.0 + e_cosine, 0.0}, sqrt(mu / p))};
}

/* Each star gets the speed at which the pull that it really feels keeps it on a circle. */
static void set_going(const Scene *scene, Bodies *bodies)
{
    const GalaxySettings *settings = &system_settings(scene)->galaxies;
    const Body orbit = relative_orbit(scene);
    for (size_t i = 0; i < bodies->count; i++) {
        const size_t galaxy = i % GALAXY_COUNT;
        const double share = (galaxy == 0 ? -settings->ratio : 1.0) / (1.0 + settings->ratio);
        const double tilt = scene->dimensions == 3 ? settings->tilts[galaxy] : 0.0;
        const Vector offset =
            vector_subtract(vector_at(bodies->position, i), waiting_place(settings, galaxy));
        const double speed =
            sqrt(max_double(-vector_dot(vector_at(bodies->acceleration, i), offset), 0.0));
        const Vector velocity = vector_scale(vector_at(bodies->velocity, i), speed);
        vector_set_at(bodies->position, i, vector_tilt(offset, tilt));
        vector_set_at(bodies->velocity, i, vector_tilt(velocity, tilt));
        vector_add_at(bodies->position, i, orbit.position, share);
        vector_add_at(bodies->velocity, i, orbit.velocity, share);
    }
}

bool galaxies_populate(World *world, Random *random, Error *error)
{
    add_bodies(world->scene, random, &world->bodies);
    if (!attraction_accelerate(world->attraction, &world->bodies, error)) {
        return false;
    }
    set_going(world->scene, &world->bodies);
    return true;
}

Body galaxies_newcomer(const Scene *scene, bool flung)
{
    return (Body){.mass = flung ? FLUNG_MASS_SHARE * system_settings(scene)->galaxies.mass : 0.0};
}

Rgb galaxies_color(const Scene *scene, size_t body)
{
    const float youth =
        is_in_bulge(body) ? 0.0f : smooth_step(0.05f, 0.55f, (float)rank_of(scene, body));
    return color_mix(core_color, rim_colors[body % GALAXY_COUNT], youth);
}
