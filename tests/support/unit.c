#include "support/unit.h"

#include "base/scalar.h"

void unit_check_between(double value, double low, double high, const char *expression,
                        const char *file, int line)
{
    if (!(value >= low && value <= high)) {
        print_error("%s:%d: %s is %.17g, outside [%.17g, %.17g]\n", file, line, expression, value,
                    low, high);
        _fail(file, line);
    }
}

void unit_check_near(double value, double expected, double tolerance, const char *expression,
                     const char *file, int line)
{
    unit_check_between(value, expected - tolerance, expected + tolerance, expression, file, line);
}

void unit_keep_threaded_tests(void)
{
#ifdef __SANITIZE_THREAD__
    cmocka_set_test_filter("*_same_*");
#endif
}

Compute unit_compute(size_t threads)
{
    Error error;
    const Compute compute = {pool_create(threads, &error), simd_best_level()};
    assert_non_null(compute.pool);
    return compute;
}

uint64_t unit_hash(uint64_t hash, const void *bytes, size_t length)
{
    const uint8_t *byte = bytes;
    hash ^= 0xCBF29CE484222325U;
    for (size_t i = 0; i < length; i++) {
        hash = (hash ^ byte[i]) * 0x100000001B3U;
    }
    return hash;
}

static uint64_t hash_with(uint64_t (*run)(Compute compute), size_t threads, SimdLevel level)
{
    Compute compute = unit_compute(threads);
    compute.simd = level;
    const uint64_t hash = run(compute);
    pool_destroy(compute.pool);
    return hash;
}

void assert_same_everywhere(uint64_t (*run)(Compute compute))
{
    static const size_t thread_counts[] = {2, 7};
    const SimdLevel best = simd_best_level();
    const uint64_t expected = hash_with(run, 1, SIMD_BASELINE);
    for (SimdLevel level = SIMD_AVX2; level <= best; level++) {
        if (hash_with(run, 1, level) != expected) {
            fail_msg("%s differs from baseline", simd_level_name(level));
        }
    }
    for (size_t i = 0; i < COUNT_OF(thread_counts); i++) {
        if (hash_with(run, thread_counts[i], best) != expected) {
            fail_msg("%zu threads differ from one", thread_counts[i]);
        }
    }
}
