/* What makes the solvers' plain loops come out as whole vectors. */
#ifndef GRAVITTY_PHYSICS_ATTRACTION_KERNEL_LOOPS_H
#define GRAVITTY_PHYSICS_ATTRACTION_KERNEL_LOOPS_H

#include "base/simd.h"

/* Left rolled, a loop over `lane` becomes whole vectors; unrolled first, it may not. */
#define FOR_EACH_LANE _Pragma("GCC unroll 1") for (int lane = 0; lane < SIMD_MAX_LANES; lane++)

#endif
