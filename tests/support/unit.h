/* cmocka, and what most unit tests want beside it. Run one group a program, so that its output
 * is one TAP plan. */
#ifndef GRAVITTY_TESTS_UNIT_H
#define GRAVITTY_TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/compute.h"

/* cmocka's assertions jump out on failure, which the static analyser cannot see. */
#ifdef __clang_analyzer__
#include <assert.h>
#undef assert_true
#undef assert_non_null
#define assert_true(condition) assert(condition)
#define assert_non_null(pointer) assert((pointer) != NULL)
#endif

#define TEST(name) static void name(__attribute__((unused)) void **state)

/* Both fail on NaN. */
#define assert_near(value, expected, tolerance) \
    unit_check_near((value), (expected), (tolerance), #value, __FILE__, __LINE__)
#define assert_between(value, low, high) \
    unit_check_between((value), (low), (high), #value, __FILE__, __LINE__)

void unit_check_near(double value, double expected, double tolerance, const char *expression,
                     const char *file, int line);
void unit_check_between(double value, double low, double high, const char *expression,
                        const char *file, int line);

/* Under ThreadSanitizer, runs only the tests with "same" in their names. For programs whose other
 * tests are long runs on one thread, as are those of all that use models/rig.h. */
void unit_keep_threaded_tests(void);

/* A pool of `threads` and this CPU's best level. Release it with pool_destroy(compute.pool). */
Compute unit_compute(size_t threads);

/* Folds bytes into a running FNV-1a hash. */
uint64_t unit_hash(uint64_t hash, const void *bytes, size_t length);

/* Fails unless `run` gives one hash at 1, 2 and 7 threads and at each SIMD level of this CPU. */
void assert_same_everywhere(uint64_t (*run)(Compute compute));

#endif
