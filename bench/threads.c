/* Usage: threads [PART]
 * Times each part, or the one named, on two threads against one. With all of them, the last row is
 * the worst. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/scalar.h"
#include "bench_scene.h"
#include "measure.h"
#include "models/model.h"

enum {
    OVERRIDES = 2,
    TURNS = 5,
    CONTROL_FLOATS = 1024,
    CONTROL_PASSES = 4000,
};

/* A virtual machine's two CPUs are at times the two halves of one core. A turn is taken again if
 * plain arithmetic, just before or after it, gains less than this from the second thread. */
static const double TWO_WHOLE_CORES = 1.75;
static const double PATIENCE_SECONDS = 15.0; /* For each part; then turns are kept as they come. */

/* A unit of the work is a tick of the scene, or else a frame of the `render` case. */
typedef struct Part {
    const char *name;
    int rounds; /* In a row, at each turn: a running program keeps its threads awake. */
    const char *scene;
    const char *overrides[OVERRIDES];
} Part;

static const Part parts[] = {
    {"direct", 15, "galaxy", {"scene.count=4000", "gravity.solver=direct"}},
    {"tree", 1, "galaxy", {"scene.count=100000", "gravity.solver=tree"}},
    {"render", 15, NULL, {NULL}},
    {"fluid", 15, "floaty", {NULL}},
};

typedef struct Runner {
    Pool *pool;
    Model *model;
    BenchPainter painter;
} Runner;

typedef struct Times {
    double two, one;
} Times;

static void tick(void *model)
{
    Error error;
    measure_require(model_tick(model, &error), &error);
}

static Contender runner_start(Runner *runner, const Scene *scene, size_t threads)
{
    Error error;
    *runner = (Runner){.pool = pool_create(threads, &error)};
    measure_require(runner->pool != NULL, &error);
    const Compute compute = {runner->pool, simd_best_level()};
    if (!scene) {
        runner->painter = bench_painter_start(compute);
        return (Contender){bench_painter_draw, &runner->painter};
    }
    const ModelConfig config = {
        .scene = scene, .compute = compute, .seed = 1, .aspect = (float)BENCH_WIDTH / BENCH_HEIGHT};
    runner->model = model_create(&config, &error);
    measure_require(runner->model != NULL, &error);
    return (Contender){tick, runner->model};
}

static void runner_release(Runner *runner)
{
    model_destroy(runner->model);
    bench_painter_release(&runner->painter);
    pool_destroy(runner->pool);
}

static Scene *load_scene(const Part *part)
{
    Error error;
    const SceneRequest request = {.source = part->scene,
                                  .overrides = part->overrides,
                                  .override_count = part->overrides[0] ? OVERRIDES : 0};
    Scene *scene = scene_load(&request, &error);
    measure_require(scene != NULL, &error);
    return scene;
}

static void grind(void *context, Chunk chunk)
{
    float values[CONTROL_FLOATS] = {0};
    for (int pass = 0; pass < CONTROL_PASSES; pass++) {
        for (int i = 0; i < CONTROL_FLOATS; i++) {
            values[i] = ((values[i] * 0.3f + 0.2f) * values[i] + 0.1f) * values[i] + 0.1f;
        }
    }
    ((float *)context)[chunk.index] = values[chunk.index];
}

static void run_control(void *pool)
{
    float results[2];
    parallel_for(pool, COUNT_OF(results), 1, grind, results);
}

static bool has_two_cores(const Runner runners[2])
{
    const double two = measure_alone((Contender){run_control, runners[0].pool}, 3);
    return measure_alone((Contender){run_control, runners[1].pool}, 3) >= TWO_WHOLE_CORES * two;
}

static int compare_speedups(const void *first, const void *second)
{
    const Times *a = first;
    const Times *b = second;
    return (a->one * b->two > b->one * a->two) - (a->one * b->two < b->one * a->two);
}

/* The turn with the median speed-up. Both runners do the very same work in each. */
static Times measure_part(const Part *part)
{
    Scene *scene = part->scene ? load_scene(part) : NULL;
    Runner runners[2];
    const Contender two = runner_start(&runners[0], scene, 2);
    const Contender one = runner_start(&runners[1], scene, 1);
    Times turns[TURNS];
    const double deadline = clock_seconds() + PATIENCE_SECONDS;
    for (int turn = 0; turn < TURNS;) {
        turns[turn].one = measure_alone(one, part->rounds);
        const bool before = has_two_cores(runners);
        turns[turn].two = measure_alone(two, part->rounds);
        turn += (before && has_two_cores(runners)) || clock_seconds() > deadline;
    }
    if (clock_seconds() > deadline) {
        fprintf(stderr, "%s: the machine did not give two whole cores\n", part->name);
    }
    runner_release(&runners[0]);
    runner_release(&runners[1]);
    scene_destroy(scene);
    qsort(turns, TURNS, sizeof *turns, compare_speedups);
    return turns[TURNS / 2];
}

int main(int argc, char **argv)
{
    Times times[COUNT_OF(parts)];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (argc < 2 || strcmp(argv[1], parts[i].name) == 0) {
            char name[32];
            snprintf(name, sizeof name, "threads-%s", parts[i].name);
            times[count] = measure_part(&parts[i]);
            measure_print_row(name, "one thread", times[count].two, times[count].one);
            count++;
        }
    }
    if (count == COUNT_OF(parts)) {
        qsort(times, count, sizeof *times, compare_speedups);
        measure_print_row("threads", "one thread", times[0].two, times[0].one);
    }
    return count > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
