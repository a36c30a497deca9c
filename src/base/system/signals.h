/* Holding signals off while what a handler reads is changed. Both are async-signal-safe. */
#ifndef GRAVITTY_BASE_SYSTEM_SIGNALS_H
#define GRAVITTY_BASE_SYSTEM_SIGNALS_H

#include <pthread.h>
#include <signal.h>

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

#endif
