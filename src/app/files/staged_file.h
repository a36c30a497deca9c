/* The regular files that a run writes. Each is written to a temporary file beside its destination,
 * and all are settled together, at the end of the run or by the signal that ends it:
 *
 *                                an old file    a new file
 *     success, INT, TERM, HUP    is replaced    stays
 *     status 1, other signals    is untouched   stays
 *     status 2                   is untouched   is removed
 *
 * Only what came before a file's last checkpoint counts, and a file with none is dropped. For the
 * main thread. */
#ifndef GRAVITTY_APP_FILES_STAGED_FILE_H
#define GRAVITTY_APP_FILES_STAGED_FILE_H

#include <limits.h>
#include <sys/types.h>

#include "app/files/ffmpeg.h"
#include "base/error.h"

enum {
    NEW_FILE_MODE = 0666, /* Less the umask. */
};

typedef struct StagedFile StagedFile;

/* Call it once, before anything that saves and restores the signals' actions. */
void staged_files_catch_signals(void);

/* Returns a descriptor for the caller to write and close, or -1 with errno set. */
int staged_file_create(const char *path, StagedFile **file);

/* The first `length` bytes are worth keeping. A new file takes its name now, so that it can be
 * watched as it grows. On failure errno is set. */
bool staged_file_checkpoint(StagedFile *file, off_t length);

/* While there is a `writer`, a signal that stops the run waits for it, and keeps what it wrote. */
void staged_file_set_writer(StagedFile *file, Ffmpeg *writer);

/* Settles and frees them all. Fails only for an `outcome` of ERROR_NONE. */
bool staged_files_settle(ErrorKind outcome, Error *error);

/* Where a link points, even if nothing is there yet. False if it is no link. */
bool follow_link(const char *path, char target[PATH_MAX]);

#endif
