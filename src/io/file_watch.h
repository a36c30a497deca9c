/* Tells whether a file that is being followed still holds what was read from it. It compares the
 * first and the last bytes read, so a check costs the same for a file of any size. */
#ifndef GRAVITTY_IO_FILE_WATCH_H
#define GRAVITTY_IO_FILE_WATCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    WATCHED_BYTES = 4096
};

typedef enum FileFate {
    FILE_UNCHANGED, /* It has at most grown. */
    FILE_REWRITTEN,
    FILE_REPLACED, /* Its name is now that of a file with other contents. */
} FileFate;

/* Start with the first two set, and the rest zero. */
typedef struct FileWatch {
    const char *path; /* NULL for standard input. */
    uint64_t origin;  /* Where in the file the reading began. */
    uint64_t length;  /* How far from there it has come. */
    char head[WATCHED_BYTES];
    char tail[WATCHED_BYTES]; /* Filled from its end. */
} FileWatch;

/* Call it after each read of `count` bytes at `offset` from the origin, and use them only if the
 * file is unchanged. At the file's end, a copy that has taken its name and begins as it does, such
 * as rsync leaves, takes its place under `descriptor`. */
FileFate file_watch_check(FileWatch *watch, int descriptor, uint64_t offset, const char *bytes,
                          size_t count);

#endif
