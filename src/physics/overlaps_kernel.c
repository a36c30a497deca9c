#include "physics/overlaps_kernel.h"

#include "base/scalar.h"

/* Compilers vectorize a load from this, and not a shift by the loop's counter. */
#define FOUR_BITS(k) 1ULL << (k), 2ULL << (k), 4ULL << (k), 8ULL << (k)
#define SIXTEEN_BITS(k) FOUR_BITS(k), FOUR_BITS((k) + 4), FOUR_BITS((k) + 8), FOUR_BITS((k) + 12)
static const uint64_t row_bits[OVERLAP_ROW] = {SIXTEEN_BITS(0), SIXTEEN_BITS(16), SIXTEEN_BITS(32),
                                               SIXTEEN_BITS(48)};

static uint64_t test_row(const SphereColumns *columns, size_t place, size_t first, size_t count)
{
    const Vector center = {columns->x[place], columns->y[place], columns->z[place]};
    uint64_t hits = 0;
    for (uint64_t k = 0; k < round_up(count, OVERLAP_BLOCK); k++) {
        const Vector other = {columns->x[first + k], columns->y[first + k], columns->z[first + k]};
        const uint64_t bit = row_bits[k];
        hits |= spheres_overlap(vector_subtract(other, center),
                                columns->radius[place] + columns->radius[first + k])
                    ? bit
                    : 0;
    }
    return hits & UINT64_MAX >> (OVERLAP_ROW - count);
}

const OverlapKernels SIMD_NAME(overlap_kernels) = {test_row};
