/* Choosing among builds of one kernel at run time.
 *
 * A file listed in `kernel_sources` (named *_kernel.c) is compiled once per instruction set. It
 * exports one constant table of functions, and everything else in it is static:
 *
 *     thing_kernel.h   SIMD_DECLARE(ThingKernels, thing_kernels);
 *     thing_kernel.c   const ThingKernels SIMD_NAME(thing_kernels) = {...};
 *     thing.c          const ThingKernels *kernels = SIMD_SELECT(thing_kernels, level);
 *
 * Every build must give the same bits: run lanes over independent results, never along a sum. */
#ifndef GRAVITTY_BASE_SIMD_H
#define GRAVITTY_BASE_SIMD_H

typedef enum SimdLevel {
    SIMD_BASELINE,
    SIMD_AVX2,
    SIMD_AVX512,
} SimdLevel;

/* Pad arrays to a multiple of this many floats, and any build may read whole vectors. */
enum {
    SIMD_MAX_LANES = 16
};

/* The highest level that this CPU runs; it runs all below it too. */
SimdLevel simd_best_level(void);

/* "auto", then the name of each level, then NULL. */
extern const char *const simd_choices[];

const char *simd_level_name(SimdLevel level);

/* For functions whose constant arguments must be folded before their loops can be vectorized. */
#define SPECIALIZED static inline __attribute__((always_inline))

/* Before a loop: promises that no pass reads what another writes. */
#ifdef __clang__
#define INDEPENDENT_ITERATIONS
#else
#define INDEPENDENT_ITERATIONS _Pragma("GCC ivdep")
#endif

#if !defined(__clang__) && __GNUC__ < 9
#define __builtin_convertvector(vector, Type)                                   \
    __extension__({                                                             \
        const __typeof__(vector) from_ = (vector);                              \
        Type to_ = {0};                                                         \
        for (unsigned lane_ = 0; lane_ < sizeof to_ / sizeof to_[0]; lane_++) { \
            to_[lane_] = (__typeof__(to_[0]))from_[lane_];                      \
        }                                                                       \
        to_;                                                                    \
    })
#endif

#ifndef SIMD_VARIANT
#define SIMD_VARIANT baseline
#endif
#define SIMD_PASTE(name, variant) name##_##variant
#define SIMD_EXPAND(name, variant) SIMD_PASTE(name, variant)
#define SIMD_NAME(name) SIMD_EXPAND(name, SIMD_VARIANT)

#ifdef __x86_64__
#define SIMD_DECLARE(Type, name) extern const Type name##_baseline, name##_avx2, name##_avx512
#define SIMD_SELECT(name, level)             \
    ((level) == SIMD_AVX512 ? &name##_avx512 \
     : (level) == SIMD_AVX2 ? &name##_avx2   \
                            : &name##_baseline)
#else
#define SIMD_DECLARE(Type, name) extern const Type name##_baseline
#define SIMD_SELECT(name, level) ((void)(level), &name##_baseline)
#endif

#endif
