/* The wall clock, for pacing and statistics. Nothing that reaches the state or the pixels of a
 * batch run may read it. */
#ifndef GRAVITTY_BASE_CLOCK_H
#define GRAVITTY_BASE_CLOCK_H

#include <time.h>

/* Seconds since some fixed moment; never steps back. */
double clock_seconds(void);

void clock_sleep_until(double seconds);

/* `seconds` is finite and not negative. */
struct timespec clock_timespec(double seconds);

#endif
