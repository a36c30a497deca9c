/* The one way in which the program writes an output. A file that the process was given open for
 * writing, by whatever name (/dev/stderr, /dev/fd/3), is written through that descriptor, so `>>`
 * appends. A pipe or a device is written as it is. Any other file is staged, and the run must end
 * with sinks_settle: see staged_file.h. All zeros is a closed sink. */
#ifndef GRAVITTY_APP_FILES_SINK_H
#define GRAVITTY_APP_FILES_SINK_H

#include <limits.h>

#include "app/files/staged_file.h"
#include "base/buffer.h"

typedef struct Sink {
    bool open;
    bool reader_left; /* The pipe has closed. That is no failure. */
    int descriptor;
    StagedFile *staged;
    bool compressed; /* The bytes go to `ffmpeg`, which writes to the descriptor. */
    Ffmpeg ffmpeg;
    off_t length;
    char path[PATH_MAX];
} Sink;

/* A NULL path is standard output. For the main thread. */
bool sink_open(Sink *sink, const char *path, Error *error);

/* Puts ffmpeg between a sink just opened and its file. Write whole frames, and do not move the
 * sink. The film's one checkpoint is made by sink_close. */
bool sink_compress(Sink *sink, const Film *film, Error *error);

bool sink_write(Sink *sink, const Buffer *bytes, Error *error);

/* What has been written so far is worth keeping, if the run is cut short. */
bool sink_checkpoint(Sink *sink, Error *error);

/* Harmless on a closed sink. */
bool sink_close(Sink *sink, Error *error);

/* Ends a run, which has failed with `error` unless it `succeeded`. Returns whether all is well. */
bool sinks_settle(bool succeeded, Error *error);

/* Writes a whole file that must not exist yet, or leaves none. For any thread. */
bool sink_save_new(const char *path, const Buffer *bytes, Error *error);

#endif
