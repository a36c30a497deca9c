/* The direct solver: every pair once, in tiles, with SIMD and threads. It takes at least one
 * body. Its functions fail only when memory is short. */
#ifndef GRAVITTY_PHYSICS_ATTRACTION_DIRECT_H
#define GRAVITTY_PHYSICS_ATTRACTION_DIRECT_H

#include "base/compute.h"
#include "base/memory.h"
#include "config/settings.h"
#include "physics/attraction/direct_kernel.h"

typedef struct Direct {
    const DirectKernels *kernels;
    Pool *pool;
    LIST_OF(unsigned char) packed;
    LIST_OF(double) depths;
} Direct;

Direct direct_start(Precision precision, Compute compute);
void direct_release(Direct *direct);

bool direct_accelerate(Direct *direct, const GravitySettings *gravity, Bodies *bodies);
bool direct_energy(Direct *direct, const GravitySettings *gravity, const Bodies *bodies,
                   double *energy);

#endif
