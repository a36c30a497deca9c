/* Usage: gravity growth | collisions
 * The gravity model against itself. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gravity_bench.h"

/* The gas is followed for about twenty bounces a disc. */
#define GAS_TIME 20.0

/* The ratio is how many times longer ten times the bodies take. */
static void run_growth(void)
{
    BenchWorld small, large;
    bench_plummer(&small, 100000, SETTINGS("gravity.solver=tree"));
    bench_plummer(&large, 1000000, SETTINGS("gravity.solver=tree"));
    measure_pair("tree-growth", "ten times the bodies", bench_step(&small), bench_step(&large), 3);
    bench_stop(&small);
    bench_stop(&large);
}

/* As a share of the pair's radii. */
static double deepest_overlap(World *world, Overlaps *overlaps)
{
    Error error;
    const Bodies *bodies = &world->bodies;
    measure_require(overlaps_find(overlaps, bodies, 2, world->compute, &error), &error);
    double deepest = 0.0;
    for (size_t p = 0; p < overlaps->pairs.count; p++) {
        const BodyPair pair = overlaps->pairs.items[p];
        const double distance = vector_length(vector_subtract(
            vector_at(bodies->position, pair.first), vector_at(bodies->position, pair.second)));
        deepest = max_double(
            deepest, 1.0 - distance / (bodies->radius[pair.first] + bodies->radius[pair.second]));
    }
    return deepest;
}

static double energy_of(World *world)
{
    Error error;
    double energy = 0.0;
    measure_require(world_energy(world, &energy, &error), &error);
    return energy;
}

/* The repulsion is in proportion to G, so every method has the same weak gravity. Returns the
 * milliseconds that a unit of the scene's time takes. */
static double try_method(const char *method, const char *dt)
{
    BenchWorld gas;
    Overlaps overlaps = {0};
    bench_start(&gas, "gas",
                SETTINGS("scene.count=400", "wall.distance=10", "gas.blast=0", "gravity.G=1e-3",
                         "gravity.law=shifted", "gravity.shift=1", "collisions.power=200",
                         "time.precision=single", method, dt));
    const double before = energy_of(&gas.world);
    const double kinetic = world_kinetic_energy(&gas.world);
    const Contender step = bench_step(&gas);
    double deepest = 0.0;
    for (size_t i = 0; i < (size_t)(GAS_TIME / gas.scene->time.dt); i++) {
        step.run(step.context);
        deepest = max_double(deepest, deepest_overlap(&gas.world, &overlaps));
    }
    const double drift = (energy_of(&gas.world) - before) / kinetic;
    const double cost = measure_alone(step, 1001) / gas.scene->time.dt;
    fprintf(stderr,
            "%-26s %-13s deepest overlap %.1e, energy drift %+.1e, %.2f ms a unit of time\n",
            method, dt, deepest, drift, cost);
    overlaps_release(&overlaps);
    bench_stop(&gas);
    return cost;
}

static void run_collisions(void)
{
    static const char *const methods[] = {"collisions.method=force", "collisions.method=reflect",
                                          "collisions.method=combined"};
    const double event = try_method("collisions.method=event", "time.dt=0.025");
    try_method("collisions.method=event", "time.dt=0.25");
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        measure_print_row("collisions", strchr(methods[i], '=') + 1, event,
                          try_method(methods[i], "time.dt=0.025"));
        try_method(methods[i], "time.dt=0.0025");
    }
}

int main(int count, char **arguments)
{
    if (count == 2 && strcmp(arguments[1], "growth") == 0) {
        run_growth();
    } else {
        run_collisions();
    }
    return EXIT_SUCCESS;
}
