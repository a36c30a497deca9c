/* Several files read as one trajectory: a file for each step or for each run, in natural order, and
 * any of those in parts, a file for each rank. */
#ifndef GRAVITTY_IO_SERIES_SERIES_H
#define GRAVITTY_IO_SERIES_SERIES_H

#include "io/reader.h"

typedef struct SeriesRequest {
    const char *const *paths; /* Absolute. */
    size_t count;
    const char *columns; /* Must outlive the reader. */
    bool follows;        /* The last files may grow, and more may come that are named like them. */
    Warnings *warnings;
} SeriesRequest;

/* `format` is as for reader_choose. Errors name the file. */
Reader *series_open(const SeriesRequest *request, int *format, Error *error);

#endif
