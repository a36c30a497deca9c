/* What the libFuzzer harnesses share. run.sh fuzzes one; `make check` links each with seeds.c
 * instead, and runs it on its seeds, among which are the inputs that once broke it. */
#ifndef GRAVITTY_TESTS_FUZZ_HARNESS_H
#define GRAVITTY_TESTS_FUZZ_HARNESS_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"

#define REQUIRE(condition) \
    ((condition)           \
         ? (void)0         \
         : (fprintf(stderr, "%s:%d: not so: %s\n", __FILE__, __LINE__, #condition), abort()))

int LLVMFuzzerTestOneInput(const uint8_t *bytes,
                           size_t length); /* NOLINT(readability-identifier-naming) */

/* Requires that the error blames the input, and is safe to show. */
void require_refusal(const Error *error);

/* Loads the bytes as this --input-format and, if they are a recording, plays it and seeks in it. */
void fuzz_bodies(const char *format, const uint8_t *bytes, size_t length);

#endif
