/* The fluid's benchmarks. Usage: fluid plain | threads | obstacles | PARTICLES */
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "measure.h"
#include "models/fluid/plain.h"
#include "models/fluid/tank.h"

enum {
    /* Long enough to hold the bodies' first fall, a lull and a few leaps. */
    TIMED_TICKS = 480,
    TICKS_PER_TURN = 20,
    /* Enough to pass from one sort to the next many times, at any count. */
    TIMED_PARTICLE_STEPS = 40000000,
};

typedef struct Run {
    Scene *scene;
    Pool *pool;
    Model *model;
} Run;

static Run start_scene(const char *const *settings, size_t count, size_t threads)
{
    const SceneRequest request = {
        .source = "floaty", .overrides = settings, .override_count = count};
    Error error;
    Run run = {.scene = scene_load(&request, &error)};
    measure_require(run.scene && (run.pool = pool_create(threads, &error)), &error);
    const ModelConfig config = {run.scene, {run.pool, simd_best_level()}, 1, 16.0f / 9.0f, false,
                                false};
    run.model = model_create(&config, &error);
    measure_require(run.model != NULL, &error);
    return run;
}

static Run start_run(const char *particles, size_t threads)
{
    char setting[64];
    snprintf(setting, sizeof setting, "fluid.particles=%s", particles);
    return start_scene((const char *const[]){setting}, 1, threads);
}

static void stop_run(Run run)
{
    model_destroy(run.model);
    pool_destroy(run.pool);
    scene_destroy(run.scene);
}

static void take_ticks(Run run, size_t ticks)
{
    Error error;
    for (size_t i = 0; i < ticks; i++) {
        measure_require(model_tick(run.model, &error), &error);
    }
}

static void take_turn(void *run)
{
    take_ticks(*(Run *)run, TICKS_PER_TURN);
}

/* Each tick, the plain solver starts from our state. It is spared the copy, its first search, the
 * foam and the rules against tangling; ours is timed for the whole tick. */
static void against_plain(void)
{
    const Run run = start_run("3000", 1);
    Plain plain = {0};
    double ours = 0.0;
    double theirs = 0.0;
    for (size_t tick = 0; tick < TIMED_TICKS; tick++) {
        plain_copy(&plain, &((const Tank *)run.model)->solver);
        const double start = clock_seconds();
        for (size_t step = 0; step < run.scene->time.substeps; step++) {
            plain_step(&plain);
        }
        const double middle = clock_seconds();
        take_ticks(run, 1);
        ours += clock_seconds() - middle;
        theirs += middle - start;
    }
    measure_print_row("fluid", "plain solver", 1e3 * ours / TIMED_TICKS,
                      1e3 * theirs / TIMED_TICKS);
    plain_release(&plain);
    stop_run(run);
}

static void against_one_thread(void)
{
    Run two = start_run("3000", 2);
    Run one = start_run("3000", 1);
    measure_pair("threads-fluid", "one thread", (Contender){take_turn, &two},
                 (Contender){take_turn, &one}, 2 * TIMED_TICKS / TICKS_PER_TURN);
    stop_run(two);
    stop_run(one);
}

/* Walls and polygons of 3 to 6 corners in four rows, of which two are under water and one is at its
 * surface. They displace some, so the time is scaled to the same count. */
static void against_no_obstacles(void)
{
    enum {
        OBSTACLES = 20
    };
    char texts[OBSTACLES][200];
    const char *settings[OBSTACLES];
    for (int i = 0; i < OBSTACLES; i++) {
        const int row = i / 5;
        const int corners = 2 + (i + row) % 5;
        size_t length = (size_t)snprintf(texts[i], sizeof *texts, "obstacle %d.points=", i);
        for (int corner = 0; corner < corners; corner++) {
            const double angle = 0.3 * i + 2.0 * PI * corner / corners;
            length += (size_t)snprintf(texts[i] + length, sizeof *texts - length, "%.2f %.2f,",
                                       2.0 + 5.4 * (i % 5) + 2.7 * (row % 2) + 0.8 * cos(angle),
                                       1.3 + 2.5 * row + 0.8 * sin(angle));
        }
        settings[i] = texts[i];
    }
    const Run runs[] = {start_scene(settings, OBSTACLES, 1), start_run("3000", 1)};
    double spent[COUNT_OF(runs)] = {0};
    for (size_t turn = 0; turn < 2 * COUNT_OF(runs) * TIMED_TICKS / TICKS_PER_TURN; turn++) {
        const Run run = runs[turn % COUNT_OF(runs)];
        const double start = measure_cpu_ms();
        take_ticks(run, TICKS_PER_TURN);
        spent[turn % COUNT_OF(runs)] += (measure_cpu_ms() - start) / (2 * TIMED_TICKS) * 3000.0 /
                                        (double)((const Tank *)run.model)->solver.water_count;
    }
    measure_print_row("fluid-obstacles", "no obstacles", spent[0], spent[1]);
    stop_run(runs[0]);
    stop_run(runs[1]);
}

static double heap_bytes(void)
{
    const struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
}

/* A burst at once sets the water moving, which at the highest counts would take minutes. */
static void report_rate(const char *particles)
{
    const double before = heap_bytes();
    const Run run = start_run(particles, 1);
    Tank *tank = (Tank *)run.model;
    Error error;
    const Ray ray = {{{0.0f, -4.0f, 1.0f}}, {{0.0f, 0.0f, -1.0f}}};
    measure_require(model_apply(run.model, &(Action){.name = "splash", .ray = ray}, &error),
                    &error);
    const size_t count = tank->solver.particles.count;
    const size_t steps = divide_up(TIMED_PARTICLE_STEPS, count);
    const double start = clock_seconds();
    measure_require(tank_advance(tank, steps) || error_no_memory(&error), &error);
    const double seconds = clock_seconds() - start;
    fprintf(stderr, "fluid: %6s particles: %.1f M particle-steps a second, %.0f bytes each\n",
            particles, 1e-6 * (double)(count * steps) / seconds,
            (heap_bytes() - before) / (double)count);
    stop_run(run);
}

int main(int argc, char **argv)
{
    const char *mode = argc > 1 ? argv[1] : "plain";
    if (strcmp(mode, "plain") == 0) {
        against_plain();
    } else if (strcmp(mode, "threads") == 0) {
        against_one_thread();
    } else if (strcmp(mode, "obstacles") == 0) {
        against_no_obstacles();
    } else {
        report_rate(mode);
    }
    return EXIT_SUCCESS;
}
