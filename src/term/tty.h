/* The terminal's device, with a queue in front of it so that no read or write ever blocks. */
#ifndef GRAVITTY_TERM_TTY_H
#define GRAVITTY_TERM_TTY_H

#include "base/buffer.h"
#include "base/error.h"
#include "base/system/pipes.h"
#include "term/capabilities.h"

typedef struct Tty {
    int device;   /* -1 for none: then nothing comes, and what is written is dropped. */
    Buffer queue; /* Append to it, then call tty_write. */
    size_t written;
    bool gone; /* It has hung up. */
} Tty;

/* The terminal of standard output, or else the controlling one. Standard input plays no part. */
bool tty_open(Tty *tty, Error *error);
void tty_close(Tty *tty);

/* At least one cell each way. */
WindowSize tty_size(const Tty *tty);

/* Writes as much of the queue as fits now. */
void tty_write(Tty *tty);
void tty_drop_queue(Tty *tty);

/* Reads what has come, if anything. */
size_t tty_read(Tty *tty, char *bytes, size_t room);

/* Sleeps until there is something to read, room for the queue, a wakeup, something to read from any
 * of `others` (unless -1), or the clock reaches `deadline`. */
void tty_wait(Tty *tty, const Wakeup *wakeup, const int others[3], double deadline);

#endif
