#include "models/repel/push_kernel.h"

#include "base/simd/lanes.h"
#include "base/simd/vector_lanes.h"

/* Added to a squared distance, it keeps the quotient finite and changes no real distance. */
static const float MIN_SQUARE = 1e-30f;

static inline VectorLanes load(const float *x, const float *y, const float *z, size_t index)
{
    return (VectorLanes){lanes_load(x + index), lanes_load(y + index), lanes_load(z + index)};
}

static inline void store(Pushes *pushes, size_t lane, VectorLanes sum)
{
    lanes_store(pushes->x + lane, sum.x);
    lanes_store(pushes->y + lane, sum.y);
    lanes_store(pushes->z + lane, sum.z);
}

static inline FloatLanes square_of(VectorLanes a)
{
    return (a.x * a.x + a.y * a.y) + (a.z * a.z + MIN_SQUARE);
}

static void linear(Places places, CellRun targets, const CellRun *runs, size_t run_count,
                   float range, Pushes *pushes)
{
    for (size_t lane = 0; lane < targets.end - targets.begin; lane += LANES) {
        const VectorLanes at = load(places.x, places.y, places.z, targets.begin + lane);
        VectorLanes sum = {0};
        for (const CellRun *run = runs; run < runs + run_count; run++) {
            for (size_t i = run->begin; i < run->end; i++) {
                const VectorLanes away = {at.x - places.x[i], at.y - places.y[i],
                                          at.z - places.z[i]};
                const FloatLanes excess = range / lanes_sqrt(square_of(away)) - 1.0f;
                sum = vector_lanes_along(sum, away, lanes_max(excess, lanes_splat(0.0f)));
            }
        }
        store(pushes, lane, sum);
    }
}

static void inverse(Places places, CellRun targets, const Charge *charges, size_t count,
                    Pushes *pushes)
{
    for (size_t lane = 0; lane < targets.end - targets.begin; lane += LANES) {
        const VectorLanes at = load(places.x, places.y, places.z, targets.begin + lane);
        VectorLanes sum = load(pushes->x, pushes->y, pushes->z, lane);
        for (const Charge *charge = charges; charge < charges + count; charge++) {
            const VectorLanes away = {at.x - charge->x, at.y - charge->y, at.z - charge->z};
            sum = vector_lanes_along(sum, away, charge->count / square_of(away));
        }
        store(pushes, lane, sum);
    }
}

const PushKernels SIMD_NAME(push_kernels) = {linear, inverse};
