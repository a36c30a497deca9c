#include "base/clock.h"

double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

struct timespec clock_timespec(double seconds)
{
    const time_t whole = (time_t)seconds;
    return (struct timespec){.tv_sec = whole, .tv_nsec = (long)((seconds - (double)whole) * 1e9)};
}

void clock_sleep_until(double seconds)
{
    for (double left; (left = seconds - clock_seconds()) > 0.0;) {
        const struct timespec span = clock_timespec(left);
        nanosleep(&span, NULL);
    }
}
