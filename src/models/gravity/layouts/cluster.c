#include "models/gravity/layouts/cluster.h"

#include "base/portable_math.h"
#include "base/random_vector.h"
#include "base/scalar.h"

/* The number of stars above a mass falls off as this power of it (Salpeter, 1955). */
#define SALPETER_SLOPE 1.35

/* A clump's Plummer radius, in the cluster's radii, before it is divided by the root of their
 * number; and the share of a Plummer sphere's mass that is kept, less its far halo. */
#define CLUMP_SIZE 0.3
#define KEPT_SHARE 0.96

/* Clumps start this far out, and go round at this share of the speed of a circle. */
#define CLUMP_DISTANCE 0.72
#define CLUMP_SWIRL 0.35
#define GOLDEN_ANGLE 2.399963229728653

#define FLUNG_MASS_SHARE 0.1

/* In the cluster's radii: a star of the mean mass among ROOMY_COUNT, and the largest. They are far
 * larger than life, so that they can be seen, and matter only if the stars collide. */
#define USUAL_STAR 0.0075
#define LARGEST_STAR 0.04
#define ROOMY_COUNT 500.0

static double mean_mass(const Scene *scene)
{
    return system_settings(scene)->cluster.mass / (double)max_size(scene->count, 1);
}

static double star_radius(const Scene *scene, double mass)
{
    const double room = min_double(ROOMY_COUNT / (double)scene->count, 4.0);
    return system_settings(scene)->cluster.radius *
           min_double(USUAL_STAR * sqrt(room * mass / mean_mass(scene)), LARGEST_STAR);
}

static Vector any_direction(Random *random, size_t dimensions)
{
    Vector direction = random_direction(random);
    direction.z = dimensions == 3 ? direction.z : 0.0;
    return vector_direction(direction, (Vector){1, 0, 0});
}

/* For G, the mass and the Plummer radius all 1, by the method of Aarseth, Henon and Wielen (1974).
 */
static Body plummer_star(Random *random, size_t dimensions)
{
    const double within = KEPT_SHARE * (1.0 - random_unit(random));
    const double r = 1.0 / sqrt(portable_pow(within, -2.0 / 3.0) - 1.0);
    double q; /* Its speed over that of escape. */
    do {
        q = random_unit(random);
    } while (0.1 * random_unit(random) > q * q * portable_pow(1.0 - q * q, 3.5));
    Body star = {.position = vector_scale(any_direction(random, dimensions), r)};
    star.velocity =
        vector_scale(any_direction(random, dimensions), q * sqrt(2.0 / sqrt(1.0 + r * r)));
    return star;
}

/* For G, the cluster's mass and its radius all 1. The clumps are spread evenly over a sphere. */
static Body clump_center(size_t clump, size_t clumps, size_t dimensions)
{
    const double z =
        dimensions == 3 ? 0.8 * (1.0 - (2.0 * (double)clump + 1.0) / (double)clumps) : 0.0;
    const double across = sqrt(1.0 - z * z);
    const double angle = GOLDEN_ANGLE * (double)clump;
    const Vector out = {across * portable_cos(angle), across * portable_sin(angle), z};
    return (Body){
        .position = vector_scale(out, CLUMP_DISTANCE),
        .velocity = vector_scale((Vector){-out.y, out.x, 0.0}, CLUMP_SWIRL / sqrt(CLUMP_DISTANCE))};
}

/* Gives the cluster its mass and size, with its centre of mass at rest at the origin. */
static void set_units(const Scene *scene, Bodies *bodies)
{
    const ClusterSettings *cluster = &system_settings(scene)->cluster;
    const double total = bodies_total_mass(bodies);
    double *const *const motion[] = {bodies->position, bodies->velocity};
    const double units[] = {cluster->radius,
                            sqrt(scene->gravity.constant * cluster->mass / cluster->radius)};
    for (size_t m = 0; m < COUNT_OF(motion); m++) {
        Vector mean = {0};
        for (size_t i = 0; i < bodies->count; i++) {
            mean = vector_along(mean, vector_at(motion[m], i), bodies->mass[i] / total);
        }
        for (size_t i = 0; i < bodies->count; i++) {
            vector_set_at(motion[m], i,
                          vector_scale(vector_subtract(vector_at(motion[m], i), mean), units[m]));
        }
    }
    for (size_t i = 0; i < bodies->count; i++) {
        bodies->mass[i] *= cluster->mass / total;
        bodies->radius[i] = star_radius(scene, bodies->mass[i]);
    }
}

void cluster_populate(const Scene *scene, Random *random, Bodies *bodies)
{
    const ClusterSettings *cluster = &system_settings(scene)->cluster;
    const double size = CLUMP_SIZE / sqrt((double)cluster->clumps);
    const double speed = sqrt(2.0 * cluster->virial / ((double)cluster->clumps * size));
    const double heaviest_rank = portable_pow(cluster->mass_range, -SALPETER_SLOPE);
    for (size_t i = 0; i < scene->count; i++) {
        const Body center = clump_center(i % cluster->clumps, cluster->clumps, scene->dimensions);
        const double rank = ((double)i + 0.5) / (double)scene->count;
        Body star = plummer_star(random, scene->dimensions);
        star.position = vector_along(center.position, star.position, size);
        star.velocity = vector_along(center.velocity, star.velocity, speed);
        star.mass =
            portable_pow(heaviest_rank + (1.0 - heaviest_rank) * rank, -1.0 / SALPETER_SLOPE);
        bodies_append(bodies, star);
    }
    set_units(scene, bodies);
}

Body cluster_newcomer(const Scene *scene, bool flung)
{
    const double mass =
        flung ? FLUNG_MASS_SHARE * system_settings(scene)->cluster.mass : mean_mass(scene);
    return (Body){.mass = mass, .radius = star_radius(scene, mass)};
}

Rgb cluster_star_color(const Scene *scene, double mass)
{
    /* From 0.35 of the mean mass, and then at each doubling. */
    static const Rgb stops[] = {{188, 75, 39},   {188, 115, 56},  {188, 155, 97},
                                {162, 170, 188}, {101, 139, 203}, {75, 115, 203}};
    const size_t last = COUNT_OF(stops) - 1;
    const double place = clamp_double(
        portable_log(mass / (0.35 * mean_mass(scene))) / portable_log(2.0), 0.0, (double)last);
    const size_t stop = min_size((size_t)place, last - 1);
    return color_mix(stops[stop], stops[stop + 1], (float)(place - (double)stop));
}
