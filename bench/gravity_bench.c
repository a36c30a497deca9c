#include "gravity_bench.h"

#include "base/random_vector.h"
#include "models/gravity/layouts/populate.h"
#include "models/scene_load.h"

static void start_empty(BenchWorld *bench, const char *scene, const char *const *settings)
{
    Error error;
    SceneRequest request = {.source = scene, .overrides = settings};
    while (settings[request.override_count]) {
        request.override_count++;
    }
    *bench = (BenchWorld){.scene = scene_load(&request, &error)};
    measure_require(bench->scene != NULL, &error);
    const Compute compute = {pool_create(1, &error), simd_best_level()};
    measure_require(compute.pool && world_start(&bench->world, bench->scene, compute, &error),
                    &error);
}

void bench_start(BenchWorld *bench, const char *scene, const char *const *settings)
{
    Error error;
    start_empty(bench, scene, settings);
    measure_require(populate(&bench->world, &(Random){.state = 1}, &error) &&
                        world_find_forces(&bench->world, &error),
                    &error);
}

/* The figure eight lends its plain settings, and none of its bodies. */
void bench_plummer(BenchWorld *bench, size_t count, const char *const *settings)
{
    Error error;
    Random random = {.state = 1};
    start_empty(bench, "eight", settings);
    bench->scene->dimensions = 3;
    bench->scene->time.dt = 1e-3;
    bench->scene->time.integrator = INTEGRATOR_VERLET;
    while (bench->world.bodies.count < count) {
        const double radius = 1.0 / sqrt(pow(random_unit(&random), -2.0 / 3.0) - 1.0);
        const Vector way = vector_direction(random_normal_vector(&random, 3), (Vector){1, 0, 0});
        const Body body = {.position = vector_scale(way, radius), .mass = 1.0 / (double)count};
        measure_require(radius > PLUMMER_EDGE || bodies_append(&bench->world.bodies, body) ||
                            error_no_memory(&error),
                        &error);
    }
    measure_require(world_find_forces(&bench->world, &error), &error);
}

static void step(void *stepper)
{
    Error error;
    measure_require(stepper_advance(stepper, 1, &error), &error);
}

Contender bench_step(BenchWorld *bench)
{
    stepper_release(&bench->stepper);
    stepper_start(&bench->stepper, &bench->world, 0.0);
    return (Contender){step, &bench->stepper};
}

void bench_stop(BenchWorld *bench)
{
    stepper_release(&bench->stepper);
    world_release(&bench->world);
    pool_destroy(bench->world.compute.pool);
    scene_destroy(bench->scene);
}
