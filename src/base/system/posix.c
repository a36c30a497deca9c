#include <unistd.h>

#include "base/clock.h"
#include "base/system/system.h"

size_t system_cpu_count(void)
{
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (size_t)count : 1;
}

FILE *system_scratch_file(void)
{
    return tmpfile();
}

void system_widen_pipe(int descriptor)
{
    (void)descriptor;
}

bool system_may_have_acl(const char *path)
{
    (void)path;
    return true;
}

/* /dev/fd/1 will not do: outside Linux, all who open it share one offset. */
const char *system_output_path(void)
{
    return NULL;
}

bool system_is_virtual_console(int tty)
{
    (void)tty;
    return false;
}

/* macOS can time a wait only by the calendar. */
void system_condition_init(pthread_cond_t *condition)
{
    pthread_cond_init(condition, NULL);
}

void system_condition_wait(pthread_cond_t *condition, pthread_mutex_t *lock, double deadline)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    const double left = deadline - clock_seconds();
    const struct timespec until =
        clock_timespec((double)now.tv_sec + 1e-9 * (double)now.tv_nsec + left);
    pthread_cond_timedwait(condition, lock, &until);
}
