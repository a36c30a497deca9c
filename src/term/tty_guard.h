/* Holding the terminal, and giving it back as it was found on every way out. While it is held,
 * signals that can wait become flags for the main loop, and those that cannot give it back from
 * their handler. A process holds one terminal, from its main thread. */
#ifndef GRAVITTY_TERM_TTY_GUARD_H
#define GRAVITTY_TERM_TTY_GUARD_H

#include "base/buffer.h"
#include "base/error.h"

typedef struct PendingSignals {
    int ending; /* SIGINT, SIGTERM or SIGHUP once one has come, else 0. A second does not wait. */
    bool suspend;
    bool resized;
} PendingSignals;

/* `tty` must not block; without one (-1) only the signals are watched. A signal is announced by
 * wakeup_send(wake_fd). Without `raw_output`, a new line still returns the cursor. */
bool tty_guard_acquire(int tty, int wake_fd, bool raw_output, Error *error);

/* What undoes all that has been sent, and whether the terminal has been heard to answer. */
void tty_guard_set_restore_sequence(const Buffer *restore_sequence, bool answers);

/* Has `cleanup`, which must be async-signal-safe, called whenever the terminal is given back. */
void tty_guard_set_cleanup(void (*cleanup)(void));

/* Those since the last call. */
PendingSignals tty_guard_signals(void);

/* Ends any open string, sends the restore sequence, drains the replies still on their way, removes
 * shared memory, and restores the tty's modes and the signals' actions. Does nothing when the
 * terminal is not held. */
void tty_guard_release(void);

#endif
