/* What one core of this machine can do at best, to hold the kernels against. It is built for the
 * machine that it runs on. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "measure.h"

enum {
    VALUES = 1024,
    PASSES = 4000,
    FRAME_BYTES = 4 * 960 * 540,
    LINE_BYTES = 32, /* As in a dump with five columns. */
    ROUNDS = 101,
};

typedef struct Workspace {
    _Alignas(64) float singles[VALUES];
    _Alignas(64) double doubles[VALUES];
    char from[FRAME_BYTES];
    char to[FRAME_BYTES];
    size_t lines;
} Workspace;

static void root_and_divide_singles(void *context)
{
    Workspace *space = context;
    for (int pass = 0; pass < PASSES; pass++) {
        for (int i = 0; i < VALUES; i++) {
            space->singles[i] = 2.0f / sqrtf(space->singles[i]);
        }
    }
}

static void root_and_divide_doubles(void *context)
{
    Workspace *space = context;
    for (int pass = 0; pass < PASSES; pass++) {
        for (int i = 0; i < VALUES; i++) {
            space->doubles[i] = 2.0 / sqrt(space->doubles[i]);
        }
    }
}

static void copy_frame(void *context)
{
    Workspace *space = context;
    memcpy(space->to, space->from, FRAME_BYTES);
}

static void find_lines(void *context)
{
    Workspace *space = context;
    const char *end = space->from + FRAME_BYTES;
    for (const char *at = space->from; (at = memchr(at, '\n', (size_t)(end - at))); at++) {
        space->lines++;
    }
}

int main(void)
{
    static Workspace space;
    for (size_t i = 0; i < VALUES; i++) {
        space.doubles[i] = space.singles[i] = 3.0f;
    }
    for (size_t i = LINE_BYTES - 1; i < FRAME_BYTES; i += LINE_BYTES) {
        space.from[i] = '\n';
    }
    static const struct {
        void (*run)(void *context);
        double millions;
        const char *of;
    } limits[] = {
        {root_and_divide_singles, 1e-6 * VALUES * PASSES, "roots with a division, in single"},
        {root_and_divide_doubles, 1e-6 * VALUES * PASSES, "roots with a division, in double"},
        {copy_frame, 1e-6 * FRAME_BYTES, "bytes copied"},
        {find_lines, 1e-6 * FRAME_BYTES, "bytes cut into lines"},
    };
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        const double ms = measure_alone((Contender){limits[i].run, &space}, ROUNDS);
        fprintf(stderr, "limits: %.1f G a second of %s\n", limits[i].millions / ms, limits[i].of);
    }
    return EXIT_SUCCESS;
}
