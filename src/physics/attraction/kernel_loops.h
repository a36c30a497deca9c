/* A loop macro that helps the compiler to auto-vectorize the solvers. */
#ifndef GRAVITTY_PHYSICS_ATTRACTION_KERNEL_LOOPS_H
#define GRAVITTY_PHYSICS_ATTRACTION_KERNEL_LOOPS_H

#include "base/simd.h"

/* The compiler vectorizes a rolled loop over `lane`, but may not if it unrolls the loop first. */
#define FOR_EACH_LANE _Pragma("GCC unroll 1") for (int lane = 0; lane < SIMD_MAX_LANES; lane++)

#endif
