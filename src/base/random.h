/* Seeded random numbers (Steele, Lea and Flood's SplitMix64). Start with {.state = seed}. */
#ifndef GRAVITTY_BASE_RANDOM_H
#define GRAVITTY_BASE_RANDOM_H

#include <stdint.h>

typedef struct Random {
    uint64_t state;
} Random;

/* C leaves the order of calls within one expression or initializer open, and compilers differ:
 * draw one number a statement. */
uint64_t random_bits(Random *random);

/* Uniform in [0, 1). */
double random_unit(Random *random);

double random_between(Random *random, double low, double high);

/* Mean 0, standard deviation 1. */
double random_normal(Random *random);

#endif
