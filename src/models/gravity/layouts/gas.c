#include "models/gravity/layouts/gas.h"

#include "base/portable_math.h"
#include "base/random_vector.h"
#include "models/gravity/layouts/populate.h"
#include "models/gravity/wall.h"

/* The blast is within this share of the box's half height from the middle. */
#define BLAST_REACH 0.22

/* A flung body's radius, as a share of the box's half height, and its density beside the rest's. */
#define FLUNG_SIZE 0.12
#define FLUNG_DENSITY 0.5

/* A body that is added with a click is this many times faster than the rest. */
#define ADDED_HASTE 10.0

/* Hard discs and balls freeze at about these packing fractions. */
#define FULL_IN_TWO 0.7
#define FULL_IN_THREE 0.5

typedef struct Lattice {
    size_t sites[3];
    double spacing[3];
    size_t site_count;
} Lattice;

static double box_volume(const Scene *scene)
{
    const double side = 2.0 * wall_settings(scene)->distance;
    return wall_settings(scene)->aspect * side * side * (scene->dimensions == 3 ? side : 1.0);
}

static double body_volume(const Scene *scene, double radius)
{
    return PI * radius * radius * (scene->dimensions == 3 ? radius * 4.0 / 3.0 : 1.0);
}

static double root_of(const Scene *scene, double volume)
{
    return portable_pow(volume, 1.0 / (double)scene->dimensions);
}

static double volume_per_body(const Scene *scene)
{
    return box_volume(scene) / (double)max_size(scene->count, 1);
}

static double common_radius(const Scene *scene)
{
    return root_of(scene, system_settings(scene)->gas.packing * volume_per_body(scene) /
                              body_volume(scene, 1.0));
}

/* Nearly cubic, with as few spare sites as that allows. */
static Lattice lattice_for(const Scene *scene)
{
    const double rows =
        2.0 * wall_settings(scene)->distance / root_of(scene, volume_per_body(scene));
    Lattice lattice = {.sites = {0, max_size((size_t)(rows + 0.5), 1), 1}};
    lattice.sites[2] = scene->dimensions == 3 ? lattice.sites[1] : 1;
    lattice.sites[0] = max_size(divide_up(scene->count, lattice.sites[1] * lattice.sites[2]), 1);
    lattice.site_count = lattice.sites[0] * lattice.sites[1] * lattice.sites[2];
    for (size_t axis = 0; axis < 3; axis++) {
        lattice.spacing[axis] =
            2.0 * wall_box_limit(wall_settings(scene), axis, 0.0) / (double)lattice.sites[axis];
    }
    return lattice;
}

/* Anywhere that keeps the body within its own site. */
static Vector place_at(const Scene *scene, const Lattice *lattice, size_t site, double radius,
                       Random *random)
{
    double at[3] = {0};
    for (size_t axis = 0; axis < scene->dimensions; axis++) {
        const double spacing = lattice->spacing[axis];
        const double row = (double)(site % lattice->sites[axis]);
        at[axis] = (row - 0.5 * (double)lattice->sites[axis]) * spacing +
                   random_between(random, radius, spacing - radius);
        site /= lattice->sites[axis];
    }
    return (Vector){at[0], at[1], at[2]};
}

static bool is_in_blast(const Scene *scene, const Bodies *bodies, size_t body)
{
    return vector_length(vector_at(bodies->position, body)) <
           BLAST_REACH * wall_settings(scene)->distance;
}

/* Scales the speeds so that the blast has its share of the energy, on top of its share of the rest,
 * and so that their r.m.s. is just as stated. */
static void set_speeds(const Scene *scene, Bodies *bodies)
{
    double squares = 0.0;
    double blast_squares = 0.0;
    for (size_t i = 0; i < bodies->count; i++) {
        const Vector velocity = vector_at(bodies->velocity, i);
        squares += vector_dot(velocity, velocity);
        blast_squares += is_in_blast(scene, bodies, i) ? vector_dot(velocity, velocity) : 0.0;
    }
    const double blast = blast_squares > 0.0 ? system_settings(scene)->gas.blast : 0.0;
    for (size_t i = 0; i < bodies->count; i++) {
        const double gain =
            (1.0 - blast) / squares + (is_in_blast(scene, bodies, i) ? blast / blast_squares : 0.0);
        vector_set_at(
            bodies->velocity, i,
            vector_scale(vector_at(bodies->velocity, i),
                         system_settings(scene)->gas.speed * sqrt(gain * (double)bodies->count)));
    }
}

bool gas_populate(const Scene *scene, Random *random, Bodies *bodies, Error *error)
{
    const Lattice lattice = lattice_for(scene);
    const double radius = common_radius(scene);
    const double widest = 0.5 * min_double(lattice.spacing[0], lattice.spacing[1]);
    if (scene->count > 0 && radius > widest) {
        return error_input(error, "gas.packing is %g, but these bodies fit the box only up to %.2f",
                           system_settings(scene)->gas.packing,
                           floor(100.0 * body_volume(scene, widest) / volume_per_body(scene)) /
                               100.0);
    }
    for (size_t i = 0; i < scene->count; i++) {
        Body body = {.mass = 1.0, .radius = radius};
        body.position =
            place_at(scene, &lattice, i * lattice.site_count / scene->count, radius, random);
        body.velocity = random_normal_vector(random, scene->dimensions);
        bodies_append(bodies, body);
    }
    set_speeds(scene, bodies);
    return true;
}

Body gas_newcomer(const Scene *scene, Random *random, bool flung)
{
    const double radius = common_radius(scene);
    if (flung) {
        const double large = max_double(FLUNG_SIZE * wall_settings(scene)->distance, radius);
        return (Body){.mass =
                          FLUNG_DENSITY * body_volume(scene, large) / body_volume(scene, radius),
                      .radius = large};
    }
    const Vector heading =
        vector_direction(random_normal_vector(random, scene->dimensions), (Vector){1, 0, 0});
    return (Body){.velocity =
                      vector_scale(heading, ADDED_HASTE * system_settings(scene)->gas.speed),
                  .mass = 1.0,
                  .radius = radius};
}

bool gas_has_room(const Scene *scene, const Bodies *bodies, Body newcomer)
{
    double volume = body_volume(scene, newcomer.radius);
    for (size_t i = 0; i < bodies->count; i++) {
        volume += body_volume(scene, bodies->radius[i]);
    }
    return volume < (scene->dimensions == 3 ? FULL_IN_THREE : FULL_IN_TWO) * box_volume(scene);
}
