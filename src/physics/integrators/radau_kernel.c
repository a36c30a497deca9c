#include "physics/integrators/radau_kernel.h"

#include "base/simd/double_lanes.h"

#define UNROLLED _Pragma("GCC unroll 8")

/* A number as the sum of two. */
typedef struct Halves {
    Doubles high, low;
} Halves;

/* Knuth's sum and Dekker's product, which lose nothing. */
static inline Halves exact_sum(Doubles a, Doubles b)
{
    const Doubles sum = a + b, part = sum - a;
    return (Halves){sum, (a - (sum - part)) + (b - part)};
}

static inline Halves split(Doubles a)
{
    const Doubles spread = a * (0x1p27 + 1.0), high = spread - (spread - a);
    return (Halves){high, a - high};
}

static inline Halves exact_product(Doubles a, Doubles b)
{
    const Halves x = split(a), y = split(b);
    const Doubles product = a * b;
    return (Halves){product, ((x.high * y.high - product) + x.high * y.low + x.low * y.high) +
                                 x.low * y.low};
}

/* Adds rate * step + rest to the number at `high` and `low`. */
static inline void accumulate(double *high, double *low, Doubles rate, double step, Doubles rest)
{
    const Halves change = exact_product(rate, doubles_splat(step));
    const Halves first = exact_sum(doubles_load(high), change.high);
    const Halves second = exact_sum(first.high, rest);
    const Halves sum =
        exact_sum(second.high, (doubles_load(low) + change.low) + (first.low + second.low));
    doubles_store(high, sum.high);
    doubles_store(low, sum.low);
}

static inline double *term_at(const RadauSet *set, int term, size_t at)
{
    return set->terms + (size_t)term * 3 * set->stride + at;
}

/* The terms from `first` on, by their weights, smallest first. */
static inline Doubles weigh(const RadauSet *set, size_t at, const double *weights, int first)
{
    Doubles sum = {0};
    UNROLLED
    for (int k = RADAU_NODES - 1; k >= first; k--) {
        sum += weights[k] * doubles_load(term_at(set, k, at));
    }
    return sum;
}

static inline void place(const RadauWeights *weights, const RadauSet *set, double step,
                         double *shift)
{
    for (size_t axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i < set->bodies.count; i += DOUBLE_LANES) {
            const size_t at = axis * set->stride + i;
            const Doubles coast = weights->fraction * doubles_load(set->bodies.velocity[axis] + i);
            doubles_store(shift + at,
                          doubles_load(set->position_low + at) +
                              step * (coast + step * weigh(set, at, weights->position, 0)));
        }
    }
}

static void interpolate(const RadauWeights *weights, const RadauSet *set, double step,
                        double *shift, double *velocity)
{
    place(weights, set, step, shift);
    for (size_t axis = 0; velocity && axis < 3; axis++) {
        for (size_t i = 0; i < set->bodies.count; i += DOUBLE_LANES) {
            const size_t at = axis * set->stride + i;
            doubles_store(velocity + at, doubles_load(set->bodies.velocity[axis] + i) +
                                             step * weigh(set, at, weights->velocity, 0));
        }
    }
}

/* From a vector of the set's bodies to source `j`. Returns the square of that. */
static inline Doubles separation(const RadauSet *set, size_t i, const RadauSources *sources,
                                 const double *shift, size_t j, Doubles toward[3])
{
    UNROLLED
    for (size_t axis = 0; axis < 3; axis++) {
        toward[axis] =
            (sources->bodies->position[axis][j] - doubles_load(set->bodies.position[axis] + i)) +
            (shift[axis * sources->stride + j] - doubles_load(set->shift + axis * set->stride + i));
    }
    return toward[0] * toward[0] + toward[1] * toward[1] + toward[2] * toward[2];
}

static void find_rates(RadauSet *set, const RadauSources *sources)
{
    const Bodies *others = sources->bodies;
    memcpy(set->shift, set->position_low, 3 * set->stride * sizeof *set->shift);
    for (size_t i = 0; i < set->bodies.count; i += DOUBLE_LANES) {
        Doubles fastest = {0}, touches = {0}, toward[3];
        for (size_t j = 0; j < others->count; j++) {
            const Doubles square = separation(set, i, sources, sources->shift, j, toward);
            const Doubles softened = square + sources->softening_square;
            Doubles speed = 2.0 * (others->mass[j] + doubles_load(set->bodies.mass + i)) /
                            doubles_sqrt(softened);
            UNROLLED
            for (size_t axis = 0; axis < 3; axis++) {
                const Doubles part =
                    others->velocity[axis][j] - doubles_load(set->bodies.velocity[axis] + i);
                speed += part * part;
            }
            const Doubles radii = others->radius[j] + doubles_load(set->bodies.radius + i);
            fastest = doubles_max(doubles_where(square > 0.0, speed / softened), fastest);
            touches += doubles_where(square <= radii * radii, doubles_splat(1.0));
        }
        const DoubleMask mobile = doubles_load(set->mobile + i) > 0.0;
        doubles_store(set->rate + i, doubles_where(mobile, fastest));
        doubles_store(set->touches + i, doubles_where(mobile, touches));
    }
}

/* The acceleration at a node gives its term, as a divided difference. */
SPECIALIZED void pull(const RadauScheme *scheme, RadauSet *set, const RadauSources *sources,
                      int node)
{
    const double *shift = sources->shift + (size_t)node * sources->node_stride;
    for (size_t i = 0; i < set->bodies.count; i += DOUBLE_LANES) {
        Doubles sum[3] = {{0}}, toward[3];
        for (size_t j = 0; j < sources->bodies->count; j++) {
            const Doubles square = separation(set, i, sources, shift, j, toward);
            const Doubles softened = square + sources->softening_square;
            const Doubles strength = doubles_where(
                square > 0.0, sources->bodies->mass[j] / (softened * doubles_sqrt(softened)));
            UNROLLED
            for (size_t axis = 0; axis < 3; axis++) {
                sum[axis] += strength * toward[axis];
            }
        }
        const DoubleMask mobile = doubles_load(set->mobile + i) > 0.0;
        UNROLLED
        for (size_t axis = 0; axis < 3; axis++) {
            const size_t at = axis * set->stride + i;
            Doubles term = doubles_where(mobile, sum[axis]);
            for (int k = 0; k < node; k++) {
                term = (term - doubles_load(term_at(set, k, at))) * scheme->reciprocal[node][k];
            }
            doubles_store(term_at(set, node, at), term);
        }
    }
}

static void solve(const RadauScheme *scheme, RadauSet *set, const RadauSources *sources,
                  double step, int sweeps)
{
    /* A copy, so that the compiler knows that storing a double does not move the arrays. */
    RadauSet own = *set;
    pull(scheme, &own, sources, 0);
    for (int sweep = 0; sweep < sweeps; sweep++) {
        for (int node = 1; node < RADAU_NODES; node++) {
            place(&scheme->at[node], &own, step, own.shift);
            pull(scheme, &own, sources, node);
        }
    }
}

static void finish(const RadauScheme *scheme, RadauSet *set, double step)
{
    const RadauWeights *end = &scheme->at[RADAU_NODES];
    for (size_t axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i < set->bodies.count; i += DOUBLE_LANES) {
            const size_t at = axis * set->stride + i;
            double *velocity = set->bodies.velocity[axis] + i;
            const Doubles bend = step * weigh(set, at, end->position, 0);
            accumulate(set->bodies.position[axis] + i, set->position_low + at,
                       doubles_load(velocity), step,
                       step * (bend + doubles_load(set->velocity_low + at)));
            accumulate(velocity, set->velocity_low + at, doubles_load(term_at(set, 0, at)), step,
                       step * weigh(set, at, end->velocity, 1));
        }
    }
}

static void extrapolate(const RadauScheme *scheme, RadauSet *set, double ratio)
{
    for (size_t axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i < set->bodies.count; i += DOUBLE_LANES) {
            const size_t at = axis * set->stride + i;
            Doubles powers[RADAU_NODES];
            double scale = 1.0;
            UNROLLED
            for (int n = 1; n < RADAU_NODES; n++) {
                scale *= ratio;
                powers[n] = scale * weigh(set, at, scheme->ahead[n], n);
            }
            UNROLLED
            for (int k = 1; k < RADAU_NODES; k++) {
                Doubles term = {0};
                UNROLLED
                for (int n = RADAU_NODES - 1; n >= k; n--) {
                    term += scheme->newton[k][n] * powers[n];
                }
                doubles_store(term_at(set, k, at), term);
            }
        }
    }
}

const RadauKernels SIMD_NAME(radau_kernels) = {find_rates, solve, interpolate, finish, extrapolate};
