/* A leapfrog step of 4,000 bodies under Newton's law, on one thread: ours against REBOUND's direct
 * sum, which like ours takes each pair once. REBOUND has double precision only. */
#include <rebound.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/random.h"
#include "measure.h"
#include "sim/gravity/world.h"

enum {
    BODY_COUNT = 4000,
    ROUNDS = 15,
};

#define SOFTENING 0.01
#define STEP 1e-3

typedef struct reb_simulation Rebound;

static void step_ours(void *world)
{
    Error error;
    measure_require(world_advance(world, 1, &error), &error);
}

static void step_rebound(void *rebound)
{
    reb_simulation_steps(rebound, 1);
}

static Vector random_vector(Random *random, double spread)
{
    Vector vector;
    vector.x = spread * random_normal(random);
    vector.y = spread * random_normal(random);
    vector.z = spread * random_normal(random);
    return vector;
}

static void add_cloud(World *world, Rebound *rebound)
{
    Error error;
    Random random = {.state = 1};
    for (int i = 0; i < BODY_COUNT; i++) {
        const Vector at = random_vector(&random, 1.0);
        const Vector speed = random_vector(&random, 0.3);
        const double mass = random_between(&random, 0.5, 1.5) / BODY_COUNT;
        const Body body = {.position = at, .velocity = speed, .mass = mass};
        measure_require(bodies_append(&world->bodies, body) || error_no_memory(&error), &error);
        reb_simulation_add(rebound, (struct reb_particle){.x = at.x,
                                                          .y = at.y,
                                                          .z = at.z,
                                                          .vx = speed.x,
                                                          .vy = speed.y,
                                                          .vz = speed.z,
                                                          .m = mass});
    }
}

static void require_same_accelerations(World *world, Rebound *rebound, double tolerance)
{
    Error error;
    measure_require(world_find_forces(world, &error), &error);
    reb_simulation_update_acceleration(rebound);
    double worst = 0.0;
    for (size_t i = 0; i < BODY_COUNT; i++) {
        const struct reb_particle *peer = &rebound->particles[i];
        const Vector theirs = {peer->ax, peer->ay, peer->az};
        const Vector difference = vector_subtract(vector_at(world->bodies.acceleration, i), theirs);
        const double relative = vector_length(difference) / vector_length(theirs);
        measure_require(relative <= tolerance ||
                            error_runtime(&error, "body %zu's acceleration is off REBOUND's by %g",
                                          i, relative),
                        &error);
        worst = max_double(worst, relative);
    }
    fprintf(stderr, "direct: accelerations agree with REBOUND's to %.1e\n", worst);
}

static void run_case(const char *name, Precision precision, double tolerance, Compute compute)
{
    const Scene scene = {
        .dimensions = 3,
        .time = {.dt = STEP, .integrator = INTEGRATOR_VERLET, .precision = precision},
        .gravity = {.constant = 1.0,
                    .law = GRAVITY_NEWTON,
                    .softening = SOFTENING,
                    .solver = SOLVER_DIRECT},
    };
    Error error;
    World world;
    measure_require(world_start(&world, &scene, compute, &error), &error);
    Rebound *rebound = reb_simulation_create();
    reb_simulation_set_integrator(rebound, "leapfrog");
    rebound->gravity = REB_GRAVITY_BASIC;
    rebound->softening = SOFTENING;
    rebound->dt = STEP;

    add_cloud(&world, rebound);
    require_same_accelerations(&world, rebound, tolerance);
    measure_pair(name, "REBOUND", (Contender){step_ours, &world},
                 (Contender){step_rebound, rebound}, ROUNDS);

    reb_simulation_free(rebound);
    world_release(&world);
}

int main(void)
{
    Error error;
    const Compute compute = {pool_create(1, &error), simd_best_level()};
    measure_require(compute.pool != NULL, &error);
    run_case("direct", PRECISION_SINGLE, 1e-4, compute);
    run_case("direct-double", PRECISION_DOUBLE, 1e-12, compute);
    pool_destroy(compute.pool);
    return EXIT_SUCCESS;
}
