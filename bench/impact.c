/* Rigid chunks through the hit, against Jolt. Both get the same hulls, masses, motion, material,
 * step and threads, and the same gravity from our own solver. The time is the mean over all the
 * steps, so the parts into which we cut a fast step count against us. Overlaps are measured alike
 * for both, after every step and outside the timing. The case fails if ours are the deeper, or
 * reach a tenth of a chunk's size.
 *
 *     impact NAME SEEDS STEPS [SECTION.KEY=VALUE]... */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "jolt_peer.h"
#include "measure.h"
#include "models/impact/metrics.h"
#include "models/impact/state.h"

typedef struct Tally {
    double seconds;
    double deepest;
    double mean_depth; /* Summed over the censuses. */
} Tally;

static void take_census(Tally *tally, const Rigids *rigids)
{
    const Depths depths = metrics_depths(rigids);
    tally->deepest = max_double(tally->deepest, depths.deepest);
    tally->mean_depth += depths.mean;
}

/* The scene at the last step before the touch, with both bodies broken. */
static Impact *start_broken(const ModelConfig *config)
{
    Error error;
    Impact *scout = (Impact *)model_create(config, &error);
    Impact *impact = (Impact *)model_create(config, &error);
    measure_require(scout && impact, &error);
    assert(scout && impact);
    for (;;) {
        measure_require(rigid_world_step(&scout->world, config->scene->time.dt, &error), &error);
        if (scout->world.rigids.list.items[0].hull) {
            break;
        }
        measure_require(rigid_world_step(&impact->world, config->scene->time.dt, &error), &error);
    }
    model_destroy(&scout->model);
    measure_require(
        (rigids_shatter(&impact->world.rigids, 0) && rigids_shatter(&impact->world.rigids, 1)) ||
            error_no_memory(&error),
        &error);
    return impact;
}

static JoltWorld *copy_to_jolt(const RigidWorld *world)
{
    const Bodies *bodies = &world->rigids.bodies;
    const Material *material = &world->material;
    JoltWorld *jolt = jolt_create(bodies->count, pool_threads(world->compute.pool),
                                  material->restitution, material->friction, material->rest_speed);
    for (size_t i = 0; i < bodies->count; i++) {
        const Rigid *rigid = &world->rigids.list.items[i];
        const Vector position = vector_at(bodies->position, i);
        const Vector velocity = vector_at(bodies->velocity, i);
        const Vector axis = rigid->orientation.axis;
        const JoltState state = {{position.x, position.y, position.z},
                                 {axis.x, axis.y, axis.z, rigid->orientation.w},
                                 {velocity.x, velocity.y, velocity.z},
                                 {rigid->spin.x, rigid->spin.y, rigid->spin.z}};
        jolt_add(jolt, rigid->hull->corners, rigid->hull->corner_count, bodies->mass[i], &state);
    }
    jolt_optimize(jolt);
    return jolt;
}

static void copy_orientations(const JoltWorld *jolt, Rigids *rigids)
{
    for (size_t i = 0; i < rigids->list.count; i++) {
        const JoltState state = jolt_state(jolt, i);
        const double *q = state.orientation;
        rigids->list.items[i].orientation = (Quaternion){q[3], {q[0], q[1], q[2]}};
        rigid_refresh(&rigids->list.items[i]);
    }
}

/* The two take turns, so that both meet the same noise. */
static void race(const ModelConfig *config, size_t steps, Tally *ours, Tally *theirs)
{
    Error error;
    const double dt = config->scene->time.dt;
    Impact *impact = start_broken(config);
    Impact *mirror = start_broken(config);
    Bodies *mirrored = &mirror->world.rigids.bodies;
    JoltWorld *jolt = copy_to_jolt(&mirror->world);
    for (size_t done = 0; done < steps; done++) {
        double start = clock_seconds();
        measure_require(rigid_world_step(&impact->world, dt, &error), &error);
        ours->seconds += clock_seconds() - start;
        take_census(ours, &impact->world.rigids);

        start = clock_seconds();
        measure_require(attraction_accelerate(mirror->world.found.attraction, mirrored, &error),
                        &error);
        jolt_step(jolt, dt, mirrored->acceleration, mirrored->position);
        theirs->seconds += clock_seconds() - start;
        copy_orientations(jolt, &mirror->world.rigids);
        take_census(theirs, &mirror->world.rigids);
    }
    jolt_destroy(jolt);
    model_destroy(&impact->model);
    model_destroy(&mirror->model);
}

int main(int argc, const char **argv)
{
    if (argc < 4) {
        fprintf(stderr, "usage: impact NAME SEEDS STEPS [SECTION.KEY=VALUE]...\n");
        return EXIT_FAILURE;
    }
    Error error;
    const SceneRequest request = {
        .source = "impact", .overrides = argv + 4, .override_count = (size_t)argc - 4};
    Scene *scene = scene_load(&request, &error);
    measure_require(scene != NULL, &error);
    assert(scene);
    Pool *pool = pool_create(1, &error);
    measure_require(pool != NULL, &error);

    const size_t seeds = strtoul(argv[2], NULL, 10);
    const size_t steps = strtoul(argv[3], NULL, 10);
    Tally ours = {0};
    Tally theirs = {0};
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        race(&(ModelConfig){.scene = scene, .compute = {pool, simd_best_level()}, .seed = seed},
             steps, &ours, &theirs);
    }
    const double per_step = 1.0 / (double)(seeds * steps);
    measure_print_row(argv[1], "Jolt", 1e3 * ours.seconds * per_step,
                      1e3 * theirs.seconds * per_step);
    fprintf(stderr,
            "%s: overlap in %% of a chunk's size: deepest %.1f, Jolt's %.1f; mean %.2f, "
            "Jolt's %.2f\n",
            argv[1], 100.0 * ours.deepest, 100.0 * theirs.deepest,
            100.0 * ours.mean_depth * per_step, 100.0 * theirs.mean_depth * per_step);
    pool_destroy(pool);
    scene_destroy(scene);
    const bool shallow = ours.deepest < min_double(theirs.deepest, DEEPEST_ALLOWED);
    return shallow && ours.mean_depth <= theirs.mean_depth ? EXIT_SUCCESS : EXIT_FAILURE;
}
