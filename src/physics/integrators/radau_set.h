/* What radau's sources and its tracers share: the scheme's constants, sets, and choosing a step. */
#ifndef GRAVITTY_PHYSICS_INTEGRATORS_RADAU_SET_H
#define GRAVITTY_PHYSICS_INTEGRATORS_RADAU_SET_H

#include "physics/integrators/radau_kernel.h"

void radau_scheme_start(RadauScheme *scheme);
RadauWeights radau_weights(const RadauScheme *scheme, double fraction);

/* With every slot parked. Fails when memory is short; release it even so. */
bool radau_set_start(RadauSet *set, size_t count);
void radau_set_release(RadauSet *set);

/* A fixed body stays where it is put. */
void radau_set_put(RadauSet *set, size_t slot, Body body);

/* Moves a body, without rounding. */
void radau_set_nudge(RadauSet *set, size_t slot, Vector position, Vector velocity);

/* One slot's part of an array with `stride` values for each axis. */
static inline Vector radau_vector(const double *values, size_t stride, size_t slot)
{
    return (Vector){values[slot], values[stride + slot], values[2 * stride + slot]};
}

/* The slot with the highest rate. Call the kernels' `find_rates` first. */
size_t radau_set_fastest(const RadauSet *set);

/* The longest step for that rate, and within `longest`, that divides what is `left` evenly. */
double radau_step_for(double rate_square, double longest, double left);

/* Solves a step, after `find_rates`. `previous` is the length of the set's last step, or 0 if that
 * step's terms cannot predict this one's. */
void radau_set_solve(const RadauKernels *kernels, const RadauScheme *scheme, RadauSet *set,
                     const RadauSources *sources, double step, double previous, double rate_square);

#endif
