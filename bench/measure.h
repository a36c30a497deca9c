/* Timing two contenders in one run. */
#ifndef GRAVITTY_BENCH_MEASURE_H
#define GRAVITTY_BENCH_MEASURE_H

#include <stdbool.h>

#include "base/error.h"

typedef struct Contender {
    void (*run)(void *context); /* One unit of the work: a step, a frame. */
    void *context;
} Contender;

/* Runs the two by turns, so that both meet the same noise, after one turn each to warm up. Prints
 * the row `case,peer,ours_ms,peer_ms,ratio` from the medians. */
void measure_pair(const char *name, const char *peer_name, Contender ours, Contender peer,
                  int rounds);

/* The median of `rounds` runs, in milliseconds. */
double measure_alone(Contender contender, int rounds);

/* What this process has used so far. */
double measure_cpu_ms(void);

void measure_print_row(const char *name, const char *peer_name, double ours_ms, double peer_ms);

/* Ends the driver with the error's message. */
_Noreturn void measure_fail(const Error *error);

static inline void measure_require(bool succeeded, const Error *error)
{
    if (!succeeded) {
        measure_fail(error);
    }
}

#endif
