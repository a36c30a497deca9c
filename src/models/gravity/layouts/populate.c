#include "models/gravity/layouts/populate.h"

#include "base/portable_math.h"
#include "base/random_vector.h"
#include "models/gravity/layouts/cluster.h"
#include "models/gravity/layouts/galaxies.h"
#include "models/gravity/layouts/gas.h"

/* Products of a few of a table's numbers must stay finite. The universe is 1e56 grams. */
#define LARGEST_NUMBER 1e60

/* Planets start outside this share of the disc, and outside this many of the star's radii. */
#define HOLE_SHARE 0.15
#define HOLE_STAR_RADII 2.0

/* A planet added to a table is too light to upset it. */
#define ADDED_MASS_SHARE 1e-6

static bool check_row(const Scene *scene, const TableBody *row, Error *error)
{
    double largest = max_double(row->mass, row->radius);
    for (int axis = 0; axis < 3; axis++) {
        largest =
            max_double(largest, max_double(fabs(row->position[axis]), fabs(row->velocity[axis])));
    }
    if (largest > LARGEST_NUMBER) {
        error_input(error, "%g is past the limit of %g: use larger units", largest, LARGEST_NUMBER);
        return error_locate(error, scene->bodies_path, row->line);
    }
    return true;
}

static bool copy_table(const Scene *scene, Bodies *bodies, Error *error)
{
    const bool flat = scene->dimensions == 2;
    if (!bodies_reserve(bodies, scene->data->bodies.rows.count)) {
        return error_no_memory(error);
    }
    for (size_t i = 0; i < scene->data->bodies.rows.count; i++) {
        const TableBody *row = &scene->data->bodies.rows.items[i];
        if (!check_row(scene, row, error)) {
            return false;
        }
        bodies_append(
            bodies,
            (Body){.position = {row->position[0], row->position[1], flat ? 0.0 : row->position[2]},
                   .velocity = {row->velocity[0], row->velocity[1], flat ? 0.0 : row->velocity[2]},
                   .mass = row->mass,
                   .radius = row->radius,
                   .fixed = row->fixed});
    }
    return true;
}

/* What each planet keeps of its mass and area, so that any count fits the disc. */
static double crowd_share(const Scene *scene)
{
    return scene->count > system_settings(scene)->crowd
               ? (double)system_settings(scene)->crowd / (double)scene->count
               : 1.0;
}

static Body new_planet(const Scene *scene, Random *random)
{
    const SystemSettings *system = system_settings(scene);
    const double share = crowd_share(scene);
    const double size = random_unit(random);
    return (Body){
        .mass = (system->lightest + (system->heaviest - system->lightest) * size) * share,
        .radius = (system->smallest + (system->largest - system->smallest) * size) * sqrt(share),
    };
}

/* The speed of a circular orbit about `mass`, taken as one body the size of the star. */
static double circular_speed(const Scene *scene, double mass, double distance)
{
    const GravitySettings *gravity = &scene->gravity;
    if (gravity->law == GRAVITY_SHIFTED) {
        const double gap =
            max_double(distance - system_settings(scene)->star_radius, 0.0) + gravity->shift;
        return sqrt(gravity->constant * mass * distance) / gap;
    }
    const double square = distance * distance + gravity->softening * gravity->softening;
    return distance * sqrt(gravity->constant * mass / (square * sqrt(square)));
}

/* Spread evenly over the disc's area, and going round anticlockwise. */
static Body place_planet(const Scene *scene, Random *random)
{
    const SystemSettings *system = system_settings(scene);
    const double inner =
        max_double(HOLE_SHARE * system->spread, HOLE_STAR_RADII * system->star_radius);
    const double outer = max_double(system->spread, inner);
    Body planet = new_planet(scene, random);
    const double within = random_unit(random);
    const double angle = random_between(random, 0.0, 2.0 * PI);
    const double distance = sqrt(inner * inner + (outer * outer - inner * inner) * within);
    const double disc_mass = 0.5 * (system->lightest + system->heaviest) * crowd_share(scene) *
                             (double)(scene->count - 1);
    const double speed =
        system->swirl > 0.0
            ? system->swirl / distance
            : circular_speed(scene, system->star_mass + disc_mass * within, distance);
    const Vector outward = {portable_cos(angle), portable_sin(angle), 0.0};
    planet.position = vector_scale(outward, distance);
    planet.velocity = (Vector){-outward.y * speed, outward.x * speed, 0.0};
    if (system->stir > 0.0) {
        const Vector stir = random_normal_vector(random, scene->dimensions);
        planet.velocity = vector_along(planet.velocity, stir, system->stir * speed);
    }
    if (scene->dimensions == 3) {
        planet.position.z = random_between(random, -0.5, 0.5) * system->thickness;
        planet.position = vector_tilt(planet.position, system->tilt);
        planet.velocity = vector_tilt(planet.velocity, system->tilt);
    }
    return planet;
}

static void make_up_planets(const Scene *scene, Random *random, Bodies *bodies)
{
    const SystemSettings *system = system_settings(scene);
    if (system->star_mass > 0.0) {
        bodies_append(
            bodies,
            (Body){.mass = system->star_mass, .radius = system->star_radius, .fixed = true});
    }
    for (size_t i = 0; i < scene->count; i++) {
        bodies_append(bodies, place_planet(scene, random));
    }
}

bool populate(World *world, Random *random, Error *error)
{
    const Scene *scene = world->scene;
    if (scene_has_table(scene)) {
        return copy_table(scene, &world->bodies, error);
    }
    if (!bodies_reserve(&world->bodies, scene->count + 1)) {
        return error_no_memory(error);
    }
    switch (system_settings(scene)->layout) {
    case LAYOUT_GALAXIES:
        return galaxies_populate(world, random, error);
    case LAYOUT_GAS:
        return gas_populate(scene, random, &world->bodies, error);
    case LAYOUT_CLUSTER:
        cluster_populate(scene, random, &world->bodies);
        return true;
    default:
        make_up_planets(scene, random, &world->bodies);
        return true;
    }
}

/* As small as the smallest there. */
static Body newcomer_to_table(const Bodies *bodies)
{
    Body planet = {.mass = ADDED_MASS_SHARE * bodies_total_mass(bodies)};
    for (size_t i = 0; bodies->count > 1 && i < bodies->count; i++) {
        planet.radius = i == 0 ? bodies->radius[i] : min_double(planet.radius, bodies->radius[i]);
    }
    return planet;
}

Body populate_newcomer(const World *world, Random *random, bool flung)
{
    const Scene *scene = world->scene;
    if (scene_has_table(scene)) {
        return newcomer_to_table(&world->bodies);
    }
    switch (system_settings(scene)->layout) {
    case LAYOUT_GALAXIES:
        return galaxies_newcomer(scene, flung);
    case LAYOUT_GAS:
        return gas_newcomer(scene, random, flung);
    case LAYOUT_CLUSTER:
        return cluster_newcomer(scene, flung);
    default:
        return new_planet(scene, random);
    }
}
