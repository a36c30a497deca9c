/* Seeded random places and directions. In two dimensions z is 0. */
#ifndef GRAVITTY_BASE_RANDOM_VECTOR_H
#define GRAVITTY_BASE_RANDOM_VECTOR_H

#include "base/random.h"
#include "base/vector.h"

/* Uniform from -1 to 1 along each axis. */
Vector random_in_box(Random *random, size_t dimensions);

/* Uniform within `reach` of the origin. */
Vector random_offset(Random *random, size_t dimensions, double reach);

/* Evenly over all directions in space; of length 1. */
Vector random_direction(Random *random);

/* Independent normal numbers. */
Vector random_normal_vector(Random *random, size_t dimensions);

#endif
