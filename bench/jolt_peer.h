/* Jolt Physics, set up to move the same chunks as a Rigids. It is C++, so its script builds it. */
#ifndef GRAVITTY_BENCH_JOLT_PEER_H
#define GRAVITTY_BENCH_JOLT_PEER_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct JoltWorld JoltWorld;

typedef struct JoltState {
    double position[3];
    double orientation[4]; /* x, y, z, w */
    double velocity[3];
    double spin[3];
} JoltState;

JoltWorld *jolt_create(size_t bodies, size_t threads, double restitution, double friction,
                       double rest_speed);
void jolt_destroy(JoltWorld *world);

/* The corners are columns of x, y and z, measured from the centre of mass. */
void jolt_add(JoltWorld *world, float *const corners[3], size_t corner_count, double mass,
              const JoltState *state);

/* Call it once all are added. */
void jolt_optimize(JoltWorld *world);

/* Takes each body's acceleration, and gives back its position; both are columns. */
void jolt_step(JoltWorld *world, double dt, double *const accelerations[3],
               double *const positions[3]);

JoltState jolt_state(const JoltWorld *world, size_t body);

#ifdef __cplusplus
}
#endif

#endif
