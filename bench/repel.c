/* The linear law at two counts. The peer of each row is the limit that it must stay within. */
#include <stdio.h>
#include <stdlib.h>

#include "base/scalar.h"
#include "measure.h"
#include "models/model.h"

enum {
    FEW = 10000,
    MANY = 100000,
    SETTLING_TICKS = 200,
    ROUNDS = 101,
};

typedef struct Run {
    Scene *scene;
    Model *model;
    size_t ticks; /* In one unit of the work. */
} Run;

static void tick(void *context)
{
    const Run *run = context;
    Error error;
    for (size_t i = 0; i < run->ticks; i++) {
        measure_require(model_tick(run->model, &error), &error);
    }
}

static Run start(const char *name, int count, size_t ticks, Compute compute)
{
    char setting[64];
    snprintf(setting, sizeof setting, "scene.count=%d", count);
    const char *const overrides[] = {setting};
    const SceneRequest request = {.source = name, .overrides = overrides, .override_count = 1};
    Error error;
    Run run = {.scene = scene_load(&request, &error), .ticks = SETTLING_TICKS};
    measure_require(run.scene != NULL, &error);
    run.model = model_create(&(ModelConfig){run.scene, compute, 1, 1.0f, false, false}, &error);
    measure_require(run.model != NULL, &error);
    tick(&run);
    run.ticks = ticks;
    return run;
}

static void stop(Run run)
{
    model_destroy(run.model);
    scene_destroy(run.scene);
}

/* Ten times the particles may take twelve times as long: a ratio of 1 or more. */
int main(void)
{
    static const char *const scenes[] = {"disc", "sphere", "ball", "box"};
    Error error;
    const Compute compute = {pool_create(1, &error), simd_best_level()};
    measure_require(compute.pool != NULL, &error);
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        char name[64];
        snprintf(name, sizeof name, "repel-scaling-%s", scenes[i]);
        Run many = start(scenes[i], MANY, 1, compute);
        Run few = start(scenes[i], FEW, 12, compute);
        measure_pair(name, "12 ticks of a tenth", (Contender){tick, &many}, (Contender){tick, &few},
                     ROUNDS);
        stop(many);
        stop(few);
    }
    pool_destroy(compute.pool);
    return EXIT_SUCCESS;
}
