#include <fcntl.h>
#include <linux/kd.h>
#include <linux/memfd.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/system/system.h"

enum {
    /* Holds a 960x540 frame, and is the most that an ordinary user gets by default. */
    PIPE_BYTES = 1 << 20,
};

size_t system_cpu_count(void)
{
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) {
        return CPU_SETSIZE; /* There are more than the set holds. */
    }
    return (size_t)CPU_COUNT(&allowed);
}

/* glibc has memfd_create only from 2.27, and the kernel from 3.17. */
FILE *system_scratch_file(void)
{
    const int descriptor = (int)syscall(SYS_memfd_create, "gravitty", MFD_CLOEXEC);
    return descriptor >= 0 ? fdopen(descriptor, "w+") : tmpfile();
}

void system_widen_pipe(int descriptor)
{
    fcntl(descriptor, F_SETPIPE_SZ, PIPE_BYTES);
}

bool system_may_have_acl(const char *path)
{
    return getxattr(path, "system.posix_acl_access", NULL, 0) >= 0;
}

const char *system_output_path(void)
{
    return "/proc/self/fd/1";
}

bool system_is_virtual_console(int tty)
{
    char keyboard;
    return ioctl(tty, KDGKBTYPE, &keyboard) == 0;
}

void system_condition_init(pthread_cond_t *condition)
{
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &monotonic);
    pthread_condattr_destroy(&monotonic);
}

void system_condition_wait(pthread_cond_t *condition, pthread_mutex_t *lock, double deadline)
{
    const struct timespec until = clock_timespec(deadline);
    pthread_cond_timedwait(condition, lock, &until);
}
