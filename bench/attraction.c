/* Usage: attraction direct | tree
 * A leapfrog step under Newton's law, on one thread: ours against REBOUND's. Its direct sum, like
 * ours, takes each pair once; it has double precision only. */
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
    TREE_ROUNDS = 15,
    SAMPLES = 1000, /* Bodies whose force is held against the exact sum. */
};

#define PEER_THETA 0.5
#define MAX_MEDIAN_ERROR 1e-3
#define MAX_TAIL_ERROR 6e-3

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

static void run_direct(const char *name, const char *precision, double tolerance)
{
    Error error;
    BenchWorld ours;
    bench_plummer(&ours, DIRECT_BODIES,
                  SETTINGS("gravity.solver=direct", "gravity.softening=0.01", precision));
    Rebound *rebound = rebound_like(&ours.world, 0.0);
    double worst = 0.0;
    for (size_t i = 0; i < DIRECT_BODIES; i++) {
        worst = max_double(worst, relative_error(vector_at(ours.world.bodies.acceleration, i),
                                                 rebound_acceleration(rebound, i)));
    }
    fprintf(stderr, "%s: accelerations agree with REBOUND's to %.1e\n", name, worst);
    measure_require(worst <= tolerance || error_runtime(&error, "that is too little"), &error);
    measure_pair(name, "REBOUND", bench_step(&ours), (Contender){step_rebound, rebound},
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

static void require_stated_errors(const Bodies *bodies, const Rebound *rebound)
{
    double ours[SAMPLES];
    double theirs[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++) {
        const Vector exact = exact_acceleration(bodies, i);
        ours[i] = relative_error(vector_at(bodies->acceleration, i), exact);
        theirs[i] = relative_error(rebound_acceleration(rebound, i), exact);
    }
    sort_doubles(ours, SAMPLES);
    sort_doubles(theirs, SAMPLES);
    const size_t median = SAMPLES / 2;
    const size_t tail = SAMPLES * 99 / 100;
    fprintf(stderr,
            "tree: force errors, median and 99th percentile: %.1e %.1e; REBOUND %.1e %.1e\n",
            ours[median], ours[tail], theirs[median], theirs[tail]);
    Error error;
    measure_require((ours[median] <= MAX_MEDIAN_ERROR && ours[tail] <= MAX_TAIL_ERROR) ||
                        error_runtime(&error, "those are too large"),
                    &error);
}

static void run_tree(void)
{
    BenchWorld ours;
    bench_plummer(&ours, TREE_BODIES, SETTINGS("gravity.solver=tree"));
    Rebound *rebound = rebound_like(&ours.world, 2.1 * PLUMMER_EDGE);
    require_stated_errors(&ours.world.bodies, rebound);
    /* The peer's step takes seconds, which even out its noise. */
    const double peer_ms = measure_alone((Contender){step_rebound, rebound}, 1);
    measure_print_row("tree", "REBOUND", measure_alone(bench_step(&ours), TREE_ROUNDS), peer_ms);
    reb_simulation_free(rebound);
    bench_stop(&ours);
}

int main(int count, char **arguments)
{
    if (count == 2 && strcmp(arguments[1], "tree") == 0) {
        run_tree();
    } else {
        run_direct("direct", "time.precision=single", 1e-4);
        run_direct("direct-double", "time.precision=double", 1e-12);
    }
    return EXIT_SUCCESS;
}
