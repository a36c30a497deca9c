/* Some numbers over the whole of a run, in fixed room. They are sampled at every tick at first, and
 * half as often each time the room fills. Which ticks those are depends on nothing else, so every
 * slice of a render has the same history. All zeros is an empty one. */
#ifndef GRAVITTY_VIEW_HISTORY_H
#define GRAVITTY_VIEW_HISTORY_H

#include "view/snapshot.h"

enum {
    HISTORY_SLOTS = 512,
    HISTORY_SERIES = 24,
};

typedef struct Sample {
    bool known;
    double value;
} Sample;

typedef struct History {
    unsigned halvings; /* A slot is 2^halvings ticks after the one before. */
    Sample samples[HISTORY_SERIES][HISTORY_SLOTS];
} History;

/* The first tick to sample, from `tick` on. */
uint64_t history_next_tick(const History *history, uint64_t tick);

/* For a tick that is to be sampled. A value that is not finite is left out. */
void history_record(History *history, size_t series, uint64_t tick, double value);

/* The two that follow take the samples before `tick`, and `value` for that tick itself. */

double history_mean(const History *history, size_t series, uint64_t tick, double value);

/* The plot is at least `least_ticks` wide. False when memory is short. */
bool history_plot(const History *history, size_t series, uint64_t tick, double value,
                  const char *name, uint64_t least_ticks, Plot *plot);

#endif
