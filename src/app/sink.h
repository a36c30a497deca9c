/* Where a batch run's bytes go. A regular file is written as a draft beside its destination and
 * takes its name only when published, so a failure or a signal before then leaves what was there.
 * Only one sink may hold a draft at a time. */
#ifndef GRAVITTY_APP_SINK_H
#define GRAVITTY_APP_SINK_H

#include <limits.h>

#include "base/buffer.h"

typedef struct Sink {
    bool open;
    bool has_draft;
    bool reader_left; /* The pipe has closed. That is no failure. */
    int descriptor;
    char path[PATH_MAX];
} Sink;

/* A NULL path is standard output. */
bool sink_open(Sink *sink, const char *path, Error *error);

bool sink_write(Sink *sink, const Buffer *bytes, Error *error);

/* Gives the draft its name. Writing may go on. */
bool sink_publish(Sink *sink, Error *error);

/* Closes and publishes. */
bool sink_finish(Sink *sink, Error *error);

/* Closes, and drops a draft that was never published. Harmless on a closed or zeroed sink. */
void sink_abandon(Sink *sink);

#endif
