/* What Linux does better than POSIX. configure chooses linux.c or posix.c. The only other code that
 * needs Linux is the framebuffer's, in output/fb/. */
#ifndef GRAVITTY_BASE_SYSTEM_SYSTEM_H
#define GRAVITTY_BASE_SYSTEM_SYSTEM_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* The CPUs that this process may use; at least one. */
size_t system_cpu_count(void);

/* An empty file with no name, in memory if possible. NULL with errno set. */
FILE *system_scratch_file(void);

/* If `descriptor` is a pipe, lets it hold a whole frame, so that both ends work at once. */
void system_widen_pipe(int descriptor);

/* False only if the file is known to have no access control list. Async-signal-safe. */
bool system_may_have_acl(const char *path);

/* A name by which any process can open its own standard output afresh, or NULL. */
const char *system_output_path(void);

bool system_is_virtual_console(int tty);

/* A condition variable that can be waited on until a time of clock_seconds(). */
void system_condition_init(pthread_cond_t *condition);
void system_condition_wait(pthread_cond_t *condition, pthread_mutex_t *lock, double deadline);

#endif
