/* Usage: attraction direct | tree
 * A leapfrog step under Newton's law, on one thread: ours against REBOUND's, which has double
 * precision only. Its direct sum, like ours, takes each pair once. Our tree sums in floats. */
#include <rebound.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/sort.h"
#include "gravity_bench.h"

enum {
    DIRECT_BODIES = 4000,
    DIRECT_ROUNDS = 15,
    TREE_BODIES = 100000,
    TREE_ROUNDS = 5,
    MORTON_BITS = 21,
    SAMPLES = 1000, /* Bodies whose force is held against the exact sum. */
};

#define BOX_SIDE (2.1 * PLUMMER_EDGE)
#define PEER_THETA 0.5
#define DIRECT_TOLERANCE 1e-12

typedef struct reb_simulation Rebound;

static void step_rebound(void *rebound)
{
    reb_simulation_steps(rebound, 1);
}

static Rebound *rebound_like(const World *world, double box_size)
{
    Rebound *rebound = reb_simulation_create();
    reb_simulation_set_integrator(rebound, "leapfrog");
    rebound->gravity = box_size > 0.0 ? REB_GRAVITY_TREE : REB_GRAVITY_BASIC;
    rebound->softening = world->scene->gravity.softening;
    rebound->dt = world->scene->time.dt;
    rebound->opening_angle2 = PEER_THETA * PEER_THETA;
    if (box_size > 0.0) {
        rebound->root_size = box_size;
    }
    for (size_t i = 0; i < world->bodies.count; i++) {
        const Vector at = vector_at(world->bodies.position, i);
        const Vector speed = vector_at(world->bodies.velocity, i);
        reb_simulation_add(rebound, (struct reb_particle){.x = at.x,
                                                          .y = at.y,
                                                          .z = at.z,
                                                          .vx = speed.x,
                                                          .vy = speed.y,
                                                          .vz = speed.z,
                                                          .m = world->bodies.mass[i]});
    }
    reb_simulation_update_acceleration(rebound);
    return rebound;
}

static Vector rebound_acceleration(const Rebound *rebound, size_t body)
{
    const struct reb_particle *particle = &rebound->particles[body];
    return (Vector){particle->ax, particle->ay, particle->az};
}

static double relative_error(Vector value, Vector exact)
{
    return vector_length(vector_subtract(value, exact)) / vector_length(exact);
}

static void run_direct(void)
{
    Error error;
    BenchWorld ours;
    bench_plummer(
        &ours, DIRECT_BODIES,
        SETTINGS("gravity.solver=direct", "gravity.softening=0.01", "time.precision=double"));
    Rebound *rebound = rebound_like(&ours.world, 0.0);
    double worst = 0.0;
    for (size_t i = 0; i < DIRECT_BODIES; i++) {
        worst = max_double(worst, relative_error(vector_at(ours.world.bodies.acceleration, i),
                                                 rebound_acceleration(rebound, i)));
    }
    fprintf(stderr, "direct-double: accelerations agree with REBOUND's to %.1e\n", worst);
    measure_require(worst <= DIRECT_TOLERANCE || error_runtime(&error, "that is too little"),
                    &error);
    measure_pair("direct-double", "REBOUND", bench_step(&ours), (Contender){step_rebound, rebound},
                 DIRECT_ROUNDS);
    reb_simulation_free(rebound);
    bench_stop(&ours);
}

static Vector exact_acceleration(const Bodies *bodies, size_t body)
{
    Vector sum = {0};
    for (size_t i = 0; i < bodies->count; i++) {
        const Vector toward =
            vector_subtract(vector_at(bodies->position, i), vector_at(bodies->position, body));
        const double d = vector_length(toward);
        sum =
            vector_add(sum, vector_scale(toward, i == body ? 0.0 : bodies->mass[i] / (d * d * d)));
    }
    return sum;
}

static void require_smaller_errors(const Bodies *bodies, const Rebound *rebound)
{
    double ours[SAMPLES];
    double theirs[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++) {
        const size_t body = i * bodies->count / SAMPLES;
        const Vector exact = exact_acceleration(bodies, body);
        ours[i] = relative_error(vector_at(bodies->acceleration, body), exact);
        theirs[i] = relative_error(rebound_acceleration(rebound, body), exact);
    }
    sort_doubles(ours, SAMPLES);
    sort_doubles(theirs, SAMPLES);
    const size_t median = SAMPLES / 2;
    const size_t tail = SAMPLES * 99 / 100;
    fprintf(stderr,
            "tree: force errors, median and 99th percentile: %.1e %.1e; REBOUND %.1e %.1e\n",
            ours[median], ours[tail], theirs[median], theirs[tail]);
    Error error;
    measure_require((ours[median] <= theirs[median] && ours[tail] <= theirs[tail]) ||
                        error_runtime(&error, "ours are larger"),
                    &error);
}

typedef struct KeyedBody {
    uint64_t key;
    Body body;
} KeyedBody;

static int compare_keys(const void *first, const void *second)
{
    const uint64_t a = ((const KeyedBody *)first)->key, b = ((const KeyedBody *)second)->key;
    return (a > b) - (a < b);
}

static uint64_t morton_key(Vector at)
{
    const double place[3] = {at.x, at.y, at.z};
    uint64_t key = 0;
    for (int axis = 0; axis < 3; axis++) {
        const uint64_t cell = (uint64_t)ldexp(place[axis] / BOX_SIDE + 0.5, MORTON_BITS);
        for (int bit = 0; bit < MORTON_BITS; bit++) {
            key |= (cell >> bit & 1) << (3 * bit + axis);
        }
    }
    return key;
}

/* REBOUND walks its tree for each body in turn, so it does best when neighbours follow each other.
 */
static void sort_in_morton_order(World *world)
{
    Error error;
    Bodies *bodies = &world->bodies;
    KeyedBody *keyed = NEW_ARRAY(KeyedBody, bodies->count);
    measure_require(keyed || error_no_memory(&error), &error);
    for (size_t i = 0; i < bodies->count; i++) {
        keyed[i] = (KeyedBody){morton_key(vector_at(bodies->position, i)), bodies_at(bodies, i)};
    }
    qsort(keyed, bodies->count, sizeof *keyed, compare_keys);
    for (size_t i = 0; i < bodies->count; i++) {
        bodies_put(bodies, i, keyed[i].body);
    }
    free(keyed);
    measure_require(world_find_forces(world, &error), &error);
}

static void run_tree(void)
{
    BenchWorld ours;
    bench_plummer(&ours, TREE_BODIES, SETTINGS("gravity.solver=tree"));
    sort_in_morton_order(&ours.world);
    Rebound *rebound = rebound_like(&ours.world, BOX_SIDE);
    require_smaller_errors(&ours.world.bodies, rebound);
    measure_pair("tree", "REBOUND", bench_step(&ours), (Contender){step_rebound, rebound},
                 TREE_ROUNDS);
    reb_simulation_free(rebound);
    bench_stop(&ours);
}

int main(int count, char **arguments)
{
    if (count == 2 && strcmp(arguments[1], "tree") == 0) {
        run_tree();
    } else {
        run_direct();
    }
    return EXIT_SUCCESS;
}
