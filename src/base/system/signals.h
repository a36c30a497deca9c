/* Holding signals off, and telling them apart. All of it is async-signal-safe. */
#ifndef GRAVITTY_BASE_SYSTEM_SIGNALS_H
#define GRAVITTY_BASE_SYSTEM_SIGNALS_H

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <unistd.h>

/* Blocks all in this thread, and returns the mask to restore. */
static inline sigset_t signals_block(void)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    return before;
}

static inline void signals_restore(const sigset_t *before)
{
    pthread_sigmask(SIG_SETMASK, before, NULL);
}

/* Those that ask a run to stop and keep its work. A batch system sends them to every process of a
 * job, so our children block them, and end when we let them go. */
static inline sigset_t signals_to_stop(void)
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGINT);
    sigaddset(&set, SIGTERM);
    sigaddset(&set, SIGHUP);
    return set;
}

static inline bool signal_asks_to_stop(int number)
{
    const sigset_t set = signals_to_stop();
    return sigismember(&set, number) == 1;
}

/* For the handler of a fatal signal, which may run on any thread, such as a GPU driver's. It
 * returns only on `thread`. */
static inline void signal_hand_to(pthread_t thread, int number)
{
    if (!pthread_equal(pthread_self(), thread)) {
        pthread_kill(thread, number);
        for (;;) {
            pause();
        }
    }
}

#endif
