#include "base/simd.h"

#include <stdbool.h>
#include <stddef.h>

SimdLevel simd_best_level(void)
{
#ifdef __x86_64__
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    const bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
    if (avx2) {
        return avx512 ? SIMD_AVX512 : SIMD_AVX2;
    }
#endif
    return SIMD_BASELINE;
}

const char *const simd_choices[] = {"auto", "baseline", "avx2", "avx512", NULL};

const char *simd_level_name(SimdLevel level)
{
    return simd_choices[1 + level];
}
