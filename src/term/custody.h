/* Holding the terminal, and giving it back as it was found on every way out. While it is held,
 * signals that can wait become notices for the main loop, and those that cannot give it back from
 * their handler. A process holds one terminal, from its main thread. */
#ifndef GRAVITTY_TERM_CUSTODY_H
#define GRAVITTY_TERM_CUSTODY_H

#include "base/buffer.h"
#include "base/error.h"

typedef struct Notices {
    int ending; /* SIGINT, SIGTERM or SIGHUP once one has come, else 0. A second does not wait. */
    bool suspend;
    bool resized;
} Notices;

/* `tty` must not block; without one (-1) only the signals are watched. A notice is announced by a
 * write to the eventfd `bell`. */
bool custody_take(int tty, int bell, Error *error);

/* What undoes all that has been sent, and whether the terminal has been heard to answer. */
void custody_set_farewell(const Buffer *farewell, bool answers);

/* Has `rescue`, which must be async-signal-safe, called whenever the terminal is given back. */
void custody_set_rescue(void (*rescue)(void));

/* Those since the last call. */
Notices custody_notices(void);

/* Ends any open string, says the farewell, swallows the replies still on their way, and restores
 * the tty's modes and the signals' actions. Does nothing when the terminal is not held. */
void custody_give_back(void);

#endif
