/* Cuts what a terminal sends into whole sequences, wherever the reads happen to end, so that a
 * reply can be told from a key before ncurses sees either. All zeros is a new splitter. */
#ifndef GRAVITTY_TERM_SEQUENCE_H
#define GRAVITTY_TERM_SEQUENCE_H

#include <stdbool.h>
#include <stddef.h>

enum {
    SEQUENCE_BYTES = 128
};

/* One byte, or one escape sequence. A string comes without its terminator. What does not fit is
 * dropped, and a zero follows. */
typedef struct Sequence {
    char bytes[SEQUENCE_BYTES];
    size_t length;
} Sequence;

typedef enum SplitterState {
    SPLITTER_IDLE,
    SPLITTER_ESCAPE,
    SPLITTER_CONTROL,
    SPLITTER_COUNTED,
    SPLITTER_STRING,
} SplitterState;

typedef struct Splitter {
    SplitterState state;
    int bytes_left; /* In SPLITTER_COUNTED. */
    double heard_at;
    Sequence partial;
} Splitter;

/* Returns true when `byte` shows that a sequence is whole. */
bool splitter_feed(Splitter *splitter, char byte, double now, Sequence *whole);

/* When to stop waiting for the rest of a sequence; INFINITY when none is begun. */
double splitter_deadline(const Splitter *splitter);

/* Past the deadline, drops what is begun. Returns true if that was the Escape key. */
bool splitter_expire(Splitter *splitter, double now, Sequence *whole);

#endif
