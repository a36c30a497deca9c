#include "measure.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "base/clock.h"

enum {
    MAX_ROUNDS = 1024
};

static double time_once(Contender contender)
{
    const double start = clock_seconds();
    contender.run(contender.context);
    return 1e3 * (clock_seconds() - start);
}

static int compare_times(const void *first, const void *second)
{
    const double a = *(const double *)first;
    const double b = *(const double *)second;
    return (a > b) - (a < b);
}

static double median(double *times, int count)
{
    qsort(times, (size_t)count, sizeof *times, compare_times);
    return times[count / 2];
}

double measure_alone(Contender contender, int rounds)
{
    assert(rounds > 0 && rounds <= MAX_ROUNDS);
    double times[MAX_ROUNDS];
    time_once(contender);
    for (int round = 0; round < rounds; round++) {
        times[round] = time_once(contender);
    }
    return median(times, rounds);
}

void measure_pair(const char *name, const char *peer_name, Contender ours, Contender peer,
                  int rounds)
{
    assert(rounds > 0 && rounds <= MAX_ROUNDS);
    double our_times[MAX_ROUNDS];
    double peer_times[MAX_ROUNDS];
    time_once(ours);
    time_once(peer);
    for (int round = 0; round < rounds; round++) {
        our_times[round] = time_once(ours);
        peer_times[round] = time_once(peer);
    }
    measure_print_row(name, peer_name, median(our_times, rounds), median(peer_times, rounds));
}

double measure_cpu_ms(void)
{
    return 1e3 * (double)clock() / CLOCKS_PER_SEC;
}

void measure_print_row(const char *name, const char *peer_name, double ours_ms, double peer_ms)
{
    printf("%s,%s,%.3f,%.3f,%.2f\n", name, peer_name, ours_ms, peer_ms, peer_ms / ours_ms);
    fflush(stdout);
}

_Noreturn void measure_fail(const Error *error)
{
    fprintf(stderr, "bench: %s\n", error->message);
    exit(EXIT_FAILURE);
}
