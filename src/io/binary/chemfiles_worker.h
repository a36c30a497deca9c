/* The worker that has a file open in chemfiles. Each request is the number of a frame, and is
 * answered as frame_stream.h says; past the last frame, with a head that has no rows. */
#ifndef GRAVITTY_IO_BINARY_CHEMFILES_WORKER_H
#define GRAVITTY_IO_BINARY_CHEMFILES_WORKER_H

#include "base/buffer.h"
#include "io/binary/chemfiles_api.h"
#include "io/binary/chemfiles_formats.h"

typedef struct ChemfilesJob {
    Chemfiles api;
    const ChemfilesFormat *format;
    const char *path;
    uint64_t bytes; /* Of the file, or of its text. */
    Buffer text;
    bool growing; /* So a frame that is cut short is no fault. */
} ChemfilesJob;

/* A WorkerFunction for a ChemfilesJob. */
void chemfiles_serve(const void *job);

#endif
