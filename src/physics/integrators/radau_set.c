#include "physics/integrators/radau_set.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/scalar.h"
#include "physics/integrators/binary.h"

/* A step times the fastest rate. The error falls as the 16th power of this, and is below rounding
 * here. A circular orbit takes 44 steps. */
#define STEP_ANGLE 0.25

/* A polynomial says nothing of a step this many times longer than its own. */
#define LONGEST_RATIO 2.5

/* For a step of angle x, guessed terms are off by about GUESS_ERROR x^8 and none at all by x, and
 * each sweep leaves SWEEP_ERROR x^2 of that. Sweeps go on until it is lost in rounding. */
#define GUESS_ERROR 1.0
#define SWEEP_ERROR 0.02
#define ROUNDING 1e-16

/* 0, and the roots of P7(2s - 1) + P8(2s - 1), with Legendre's polynomials. */
static const double nodes[RADAU_NODES] = {
    0.0,
    0.056262560536922146466,
    0.180240691736892364988,
    0.352624717113169637374,
    0.547153626330555383001,
    0.734210177215410531523,
    0.885320946839095768090,
    0.977520613561287501891,
};

RadauWeights radau_weights(const RadauScheme *scheme, double fraction)
{
    RadauWeights weights = {.fraction = fraction};
    double power = 1.0;
    for (int n = 0; n < RADAU_NODES; n++) {
        power *= fraction;
        const double once = power / (n + 1), twice = power * fraction / ((n + 1) * (n + 2));
        for (int k = n; k < RADAU_NODES; k++) {
            weights.velocity[k] += scheme->basis[k][n] * once;
            weights.position[k] += scheme->basis[k][n] * twice;
        }
    }
    return weights;
}

void radau_scheme_start(RadauScheme *scheme)
{
    *scheme = (RadauScheme){.basis = {{1.0}}, .ahead = {{1.0}}, .newton = {{1.0}}};
    for (int k = 1; k < RADAU_NODES; k++) {
        for (int n = 0; n <= k; n++) {
            scheme->basis[k][n] =
                (n ? scheme->basis[k - 1][n - 1] : 0.0) - nodes[k - 1] * scheme->basis[k - 1][n];
            scheme->ahead[n][k] = (n ? scheme->ahead[n - 1][k - 1] : 0.0) +
                                  (1.0 - nodes[k - 1]) * scheme->ahead[n][k - 1];
            scheme->newton[n][k] =
                (n ? scheme->newton[n - 1][k - 1] : 0.0) + nodes[n] * scheme->newton[n][k - 1];
            scheme->reciprocal[k][n] = n < k ? 1.0 / (nodes[k] - nodes[n]) : 0.0;
        }
    }
    for (int node = 0; node <= RADAU_NODES; node++) {
        scheme->at[node] = radau_weights(scheme, node < RADAU_NODES ? nodes[node] : 1.0);
    }
}

bool radau_set_start(RadauSet *set, size_t count)
{
    const size_t stride = round_up(count, RADAU_PADDING);
    *set = (RadauSet){.bodies = {.count = count, .fixed = NEW_ARRAY(bool, stride)},
                      .stride = stride,
                      .terms = NEW_ARRAY(double, (3 * (RADAU_NODES + 5) + 5) * stride)};
    if (!set->terms || !set->bodies.fixed) {
        return false;
    }
    set->position_low = set->terms + 3 * RADAU_NODES * stride;
    set->velocity_low = set->position_low + 3 * stride;
    set->shift = set->velocity_low + 3 * stride;
    for (size_t axis = 0; axis < 3; axis++) {
        set->bodies.position[axis] = set->shift + (3 + axis) * stride;
        set->bodies.velocity[axis] = set->shift + (6 + axis) * stride;
    }
    set->bodies.mass = set->shift + 9 * stride;
    set->bodies.radius = set->bodies.mass + stride;
    set->mobile = set->bodies.radius + stride;
    set->rate = set->mobile + stride;
    set->touches = set->rate + stride;
    for (size_t slot = 0; slot < stride; slot++) {
        radau_set_put(set, slot, parked_body());
    }
    return true;
}

void radau_set_release(RadauSet *set)
{
    free(set->terms);
    free(set->bodies.fixed);
}

void radau_set_put(RadauSet *set, size_t slot, Body body)
{
    bodies_put(&set->bodies, slot, body);
    set->mobile[slot] = !body.fixed;
    for (size_t axis = 0; axis < 3; axis++) {
        set->position_low[axis * set->stride + slot] = 0.0;
        set->velocity_low[axis * set->stride + slot] = 0.0;
    }
}

/* Knuth's sum. */
static void add_exactly(double *high, double *low, double change)
{
    const double sum = *high + change, part = sum - *high;
    *low += (*high - (sum - part)) + (change - part);
    *high = sum;
}

void radau_set_nudge(RadauSet *set, size_t slot, Vector position, Vector velocity)
{
    const double moves[3] = {position.x, position.y, position.z};
    const double kicks[3] = {velocity.x, velocity.y, velocity.z};
    for (size_t axis = 0; axis < 3; axis++) {
        const size_t at = axis * set->stride + slot;
        add_exactly(&set->bodies.position[axis][slot], &set->position_low[at], moves[axis]);
        add_exactly(&set->bodies.velocity[axis][slot], &set->velocity_low[at], kicks[axis]);
    }
}

size_t radau_set_fastest(const RadauSet *set)
{
    size_t fastest = 0;
    for (size_t slot = 1; slot < set->bodies.count; slot++) {
        fastest = set->rate[slot] > set->rate[fastest] ? slot : fastest;
    }
    return fastest;
}

double radau_step_for(double rate_square, double longest, double left)
{
    const double steps = ceil(left / min_double(STEP_ANGLE / sqrt(rate_square), longest));
    return left / max_double(steps, 1.0);
}

void radau_set_solve(const RadauKernels *kernels, const RadauScheme *scheme, RadauSet *set,
                     const RadauSources *sources, double step, double previous, double rate_square)
{
    const double angle_square = min_double(step * step * rate_square, 1.0);
    const double fourth = angle_square * angle_square;
    const bool guessed = step <= LONGEST_RATIO * previous;
    double error = guessed ? GUESS_ERROR * fourth * fourth : sqrt(angle_square);
    int sweeps = 0;
    do {
        error *= SWEEP_ERROR * angle_square;
        sweeps++;
    } while (error > ROUNDING);
    kernels->extrapolate(scheme, set, guessed ? step / previous : 0.0);
    kernels->solve(scheme, set, sources, step, sweeps);
}
