#include "physics/integrators/hermite_kernel.h"

#include "base/scalar.h"
#include "base/simd/double_lanes.h"

#define UNROLLED _Pragma("GCC unroll 3")

/* One order more than the scheme needs, which makes a step nearly the same forwards as backwards,
 * so that an orbit's energy drifts far less. */
static void predict(const Derivatives *state, const double *elapsed, Bodies *sources)
{
    const size_t count = sources->count;
    for (int axis = 0; axis < 3; axis++) {
        const double *x = state->of[POSITION][axis], *v = state->of[VELOCITY][axis];
        const double *a = state->of[ACCELERATION][axis], *j = state->of[JERK][axis];
        const double *s = state->of[SNAP][axis];
        double *restrict position = sources->position[axis];
        double *restrict velocity = sources->velocity[axis];
        INDEPENDENT_ITERATIONS
        for (size_t i = 0; i < count; i++) {
            const double t = elapsed[i], half = 0.5 * t, third = t * (1.0 / 3.0);
            position[i] = x[i] + t * (v[i] + half * (a[i] + third * (j[i] + 0.25 * t * s[i])));
            velocity[i] = v[i] + t * (a[i] + half * (j[i] + third * s[i]));
        }
    }
}

static inline double total_of(const double parts[HERMITE_PARTS])
{
    return ((parts[0] + parts[4]) + (parts[2] + parts[6])) +
           ((parts[1] + parts[5]) + (parts[3] + parts[7]));
}

static Pull pull(const Bodies *sources, const Body *body, double softening_square)
{
    const double here[3] = {body->position.x, body->position.y, body->position.z};
    const double own[3] = {body->velocity.x, body->velocity.y, body->velocity.z};
    const double mass = body->mass;
    double parts[6][HERMITE_PARTS];
    Doubles flyby = {0}, orbit = {0};
    for (size_t part = 0; part < HERMITE_PARTS; part += DOUBLE_LANES) {
        Doubles sums[6] = {{0}};
        for (size_t k = part; k < sources->count; k += HERMITE_PARTS) {
            Doubles r[3], v[3];
            UNROLLED
            for (int axis = 0; axis < 3; axis++) {
                r[axis] = doubles_load(sources->position[axis] + k) - here[axis];
                v[axis] = doubles_load(sources->velocity[axis] + k) - own[axis];
            }
            const Doubles rr = r[0] * r[0] + r[1] * r[1] + r[2] * r[2];
            const Doubles rv = r[0] * v[0] + r[1] * v[1] + r[2] * v[2];
            const Doubles vv = v[0] * v[0] + v[1] * v[1] + v[2] * v[2];
            const Doubles inverse =
                doubles_where(rr > 0.0, 1.0 / doubles_sqrt(rr + softening_square));
            const Doubles square = inverse * inverse, m = doubles_load(sources->mass + k);
            const Doubles cube = inverse * square, strength = m * cube, closing = 3.0 * rv * square;
            flyby = doubles_max(vv * square, flyby);
            orbit = doubles_max((m + mass) * cube, orbit);
            UNROLLED
            for (int axis = 0; axis < 3; axis++) {
                sums[axis] += strength * r[axis];
                sums[3 + axis] += strength * (v[axis] - closing * r[axis]);
            }
        }
        for (int i = 0; i < 6; i++) {
            doubles_store(parts[i] + part, sums[i]);
        }
    }
    Pull result = {.acceleration = {total_of(parts[0]), total_of(parts[1]), total_of(parts[2])},
                   .jerk = {total_of(parts[3]), total_of(parts[4]), total_of(parts[5])}};
    for (int lane = 0; lane < DOUBLE_LANES; lane++) {
        result.flyby = max_double(flyby[lane], result.flyby);
        result.orbit = max_double(orbit[lane], result.orbit);
    }
    return result;
}

static size_t touches(const Bodies *sources, const Body *body)
{
    DoubleMask counts = {0};
    for (size_t k = 0; k < sources->count; k += DOUBLE_LANES) {
        const Doubles x = doubles_load(sources->position[0] + k) - body->position.x;
        const Doubles y = doubles_load(sources->position[1] + k) - body->position.y;
        const Doubles z = doubles_load(sources->position[2] + k) - body->position.z;
        const Doubles radii = doubles_load(sources->radius + k) + body->radius;
        counts -= x * x + y * y + z * z <= radii * radii;
    }
    size_t count = 0;
    for (int lane = 0; lane < DOUBLE_LANES; lane++) {
        count += (size_t)counts[lane];
    }
    return count;
}

const HermiteKernels SIMD_NAME(hermite_kernels) = {predict, pull, touches};
