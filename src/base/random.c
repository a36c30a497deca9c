#include "base/random.h"

#include <math.h>

#include "base/portable_math.h"
#include "base/scalar.h"

uint64_t random_bits(Random *random)
{
    uint64_t bits = random->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

double random_unit(Random *random)
{
    return (double)(random_bits(random) >> 11) * 0x1p-53;
}

double random_between(Random *random, double low, double high)
{
    return low + (high - low) * random_unit(random);
}

/* Box and Muller's transform. */
double random_normal(Random *random)
{
    const double radius = sqrt(-2.0 * portable_log(1.0 - random_unit(random)));
    return radius * portable_cos(2.0 * PI * random_unit(random));
}
