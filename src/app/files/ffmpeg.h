/* ffmpeg as a child process that compresses a film. It is run with arguments, through no shell, and
 * is handed descriptors, so it never sees a name of the user's. What stops us does not reach it,
 * and we let it finish. For the main thread. */
#ifndef GRAVITTY_APP_FILES_FFMPEG_H
#define GRAVITTY_APP_FILES_FFMPEG_H

#include <sys/types.h>

#include "output/output.h"

typedef struct Film {
    Codec codec;
    int fps;
    uint64_t frames; /* 0: not known. */
    Area area;
    size_t threads;
} Film;

typedef struct Ffmpeg {
    pid_t process;
    int input; /* Write the frames here. */
    int log;
    int status; /* As waitpid gives it. */
} Ffmpeg;

/* It writes to `output`, which stays the caller's. Only if that is `seekable` does it go back to
 * write an index. */
bool ffmpeg_start(Ffmpeg *ffmpeg, const Film *film, int output, bool seekable, Error *error);

/* Ends its input, waits, and tells whether the film is whole. A signal handler may call it, even in
 * the middle of another call. */
bool ffmpeg_wait(Ffmpeg *ffmpeg);

/* The same, and releases it. The error has ffmpeg's own words. */
bool ffmpeg_finish(Ffmpeg *ffmpeg, Error *error);

/* For a signal handler that gives the film up. */
void ffmpeg_kill(const Ffmpeg *ffmpeg);

#endif
