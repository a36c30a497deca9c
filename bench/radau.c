/* Usage: radau CASE TABLE G END
 * A table of bodies from time 0 to END on one thread: radau against REBOUND's IAS15 at its default
 * tolerance. Rounding decides the error of both, so it is the median over many starts that differ
 * by a turn about the origin. */
#include <rebound.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/sort.h"
#include "gravity_bench.h"

enum {
    STARTS = 15,
    SETTING_BYTES = 4200,
};

typedef struct Problem {
    const char *const *settings;
    double angle;
    double error; /* Of the last run's energy. */
} Problem;

static void start_turned(BenchWorld *bench, const Problem *problem)
{
    bench_start(bench, "solar", problem->settings);
    Bodies *bodies = &bench->world.bodies;
    const double c = cos(problem->angle), s = sin(problem->angle);
    for (size_t i = 0; i < 2 * bodies->count; i++) {
        double *const *values = i % 2 ? bodies->velocity : bodies->position;
        const Vector v = vector_at(values, i / 2);
        vector_set_at(values, i / 2, (Vector){c * v.x - s * v.y, s * v.x + c * v.y, v.z});
    }
}

/* In long doubles, so that the sum's own rounding is not what is measured. */
static long double energy_of(const World *world)
{
    const Bodies *bodies = &world->bodies;
    long double energy = 0.0L;
    for (size_t i = 0; i < bodies->count; i++) {
        for (size_t j = 0; j <= i; j++) {
            long double square = 0.0L;
            for (int axis = 0; axis < 3; axis++) {
                const long double part =
                    j == i ? bodies->velocity[axis][i]
                           : (long double)bodies->position[axis][i] - bodies->position[axis][j];
                square += part * part;
            }
            const long double mass = bodies->mass[i];
            energy +=
                j == i ? 0.5L * mass * square
                       : -mass * bodies->mass[j] * world->scene->gravity.constant / sqrtl(square);
        }
    }
    return energy;
}

static void move_by_rebound(BenchWorld *bench)
{
    Bodies *bodies = &bench->world.bodies;
    struct reb_simulation *rebound = reb_simulation_create();
    reb_simulation_set_integrator(rebound, "ias15");
    rebound->G = bench->scene->gravity.constant;
    for (size_t i = 0; i < bodies->count; i++) {
        const Body b = bodies_at(bodies, i);
        reb_simulation_add(rebound, (struct reb_particle){.x = b.position.x,
                                                          .y = b.position.y,
                                                          .z = b.position.z,
                                                          .vx = b.velocity.x,
                                                          .vy = b.velocity.y,
                                                          .vz = b.velocity.z,
                                                          .m = b.mass});
    }
    reb_simulation_integrate(rebound, bench->scene->time.dt);
    for (size_t i = 0; i < bodies->count; i++) {
        const struct reb_particle *p = &rebound->particles[i];
        vector_set_at(bodies->position, i, (Vector){p->x, p->y, p->z});
        vector_set_at(bodies->velocity, i, (Vector){p->vx, p->vy, p->vz});
    }
    reb_simulation_free(rebound);
}

static void move_by_radau(BenchWorld *bench)
{
    const Contender step = bench_step(bench);
    step.run(step.context);
}

/* Returns the milliseconds. */
static double run(Problem *problem, void (*move)(BenchWorld *))
{
    BenchWorld bench;
    start_turned(&bench, problem);
    const long double before = energy_of(&bench.world);
    const double start = measure_cpu_ms();
    move(&bench);
    const double took = measure_cpu_ms() - start;
    problem->error = (double)fabsl(energy_of(&bench.world) / before - 1.0L);
    bench_stop(&bench);
    return took;
}

int main(int argc, char **argv)
{
    if (argc != 5) {
        fputs("Usage: radau CASE TABLE G END\n", stderr);
        return 2;
    }
    char table[SETTING_BYTES], constant[SETTING_BYTES], end[SETTING_BYTES];
    snprintf(table, sizeof table, "scene.bodies=%s", argv[2]);
    snprintf(constant, sizeof constant, "gravity.G=%s", argv[3]);
    snprintf(end, sizeof end, "time.dt=%s", argv[4]);
    Problem problem = {SETTINGS(table, constant, end, "time.substeps=1", "time.integrator=radau"),
                       0.0, 0.0};
    double times[2][STARTS], errors[2][STARTS];
    for (int start = 0; start < STARTS; start++) {
        problem.angle = 0.4 * start;
        for (int side = 0; side < 2; side++) {
            times[side][start] = run(&problem, side ? move_by_rebound : move_by_radau);
            errors[side][start] = problem.error;
        }
    }
    for (int side = 0; side < 2; side++) {
        sort_doubles(times[side], STARTS);
        sort_doubles(errors[side], STARTS);
    }
    measure_print_row(argv[1], "REBOUND IAS15", times[0][STARTS / 2], times[1][STARTS / 2]);
    fprintf(stderr, "%s: energy error, median and worst: ours %.1e, %.1e; IAS15 %.1e, %.1e\n",
            argv[1], errors[0][STARTS / 2], errors[0][STARTS - 1], errors[1][STARTS / 2],
            errors[1][STARTS - 1]);
    return errors[0][STARTS / 2] <= errors[1][STARTS / 2] ? 0 : 1;
}
