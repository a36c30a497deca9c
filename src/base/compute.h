/* What a module is given to work with. Neither field may change a single byte of a result. */
#ifndef GRAVITTY_BASE_COMPUTE_H
#define GRAVITTY_BASE_COMPUTE_H

#include "base/pool.h"
#include "base/simd.h"

typedef struct Compute {
    Pool *pool; /* Borrowed. */
    SimdLevel simd;
} Compute;

#endif
