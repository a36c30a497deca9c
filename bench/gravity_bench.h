/* Worlds for the gravity benchmarks, on one thread. A failure ends the driver. */
#ifndef GRAVITTY_BENCH_GRAVITY_BENCH_H
#define GRAVITTY_BENCH_GRAVITY_BENCH_H

#include "measure.h"
#include "models/gravity/stepper.h"

/* In scale radii. This holds 99.9% of the mass. */
#define PLUMMER_EDGE 38.7

/* Each is "section.key=value". */
#define SETTINGS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct BenchWorld {
    Scene *scene;
    World world;
    Stepper stepper;
} BenchWorld;

/* A built-in scene with its bodies, and their forces found. */
void bench_start(BenchWorld *bench, const char *scene, const char *const *settings);

/* A Plummer sphere of unit mass and scale, at rest, with G = 1 and no softening unless set. */
void bench_plummer(BenchWorld *bench, size_t count, const char *const *settings);

Contender bench_step(BenchWorld *bench);
void bench_stop(BenchWorld *bench);

#endif
