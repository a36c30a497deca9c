/* Pipes, and waking a thread that sleeps in poll(). */
#ifndef GRAVITTY_BASE_SYSTEM_PIPES_H
#define GRAVITTY_BASE_SYSTEM_PIPES_H

#include <stdbool.h>

/* Both ends are closed on exec, and have the status `flags`: 0 or O_NONBLOCK. Sets errno. */
bool pipe_open(int ends[2], int flags);

typedef struct Wakeup {
    int poll_fd; /* Readable from a wakeup_send until the next wakeup_take. */
    int wake_fd; /* For wakeup_send. */
} Wakeup;

#define WAKEUP_CLOSED ((Wakeup){-1, -1})

/* On failure it is WAKEUP_CLOSED, which may be closed again, and errno is set. */
bool wakeup_open(Wakeup *wakeup);
void wakeup_close(Wakeup *wakeup);

/* Never blocks. For any thread, and for signal handlers. */
void wakeup_send(int wake_fd);

/* Whether any was sent since the last call. Waits that long for one; -1 is for ever. */
bool wakeup_take(const Wakeup *wakeup, int milliseconds);

#endif
