/* All pairs in single precision, on one thread: our whole step against the textbook loop's forces.
 */
#include <stdio.h>
#include <stdlib.h>

#include "gravity_bench.h"
#include "textbook_loop.h"

enum {
    ROUNDS = 101
};

#define TOLERANCE 1e-4

static void run_loop(void *bodies)
{
    textbook_accelerate(bodies);
}

int main(void)
{
    static LoopBodies theirs;
    BenchWorld ours;
    bench_plummer(
        &ours, LOOP_BODIES,
        SETTINGS("gravity.solver=direct", "gravity.softening=0.01", "time.precision=single"));
    const Bodies *bodies = &ours.world.bodies;
    theirs.softening = (float)ours.scene->gravity.softening;
    for (size_t i = 0; i < LOOP_BODIES; i++) {
        theirs.mass[i] = (float)bodies->mass[i];
        for (int axis = 0; axis < 3; axis++) {
            theirs.position[axis][i] = (float)bodies->position[axis][i];
        }
    }
    textbook_accelerate(&theirs);
    double worst = 0.0;
    for (size_t i = 0; i < LOOP_BODIES; i++) {
        const Vector pull = {theirs.acceleration[0][i], theirs.acceleration[1][i],
                             theirs.acceleration[2][i]};
        worst = max_double(worst, vector_distance(vector_at(bodies->acceleration, i), pull) /
                                      vector_length(pull));
    }
    Error error;
    fprintf(stderr, "direct-loop: accelerations agree to %.1e\n", worst);
    measure_require(worst <= TOLERANCE || error_runtime(&error, "that is too little"), &error);
    measure_pair("direct-loop", "textbook float loop", bench_step(&ours),
                 (Contender){run_loop, &theirs}, ROUNDS);
    bench_stop(&ours);
    return EXIT_SUCCESS;
}
