/* The bytes of a file, a FIFO, standard input or memory, as they come. Compressed data is
 * unpacked, and UTF-16 with a byte-order mark becomes UTF-8. Offsets count the bytes handed out. */
#ifndef GRAVITTY_IO_INPUT_H
#define GRAVITTY_IO_INPUT_H

#include <stdint.h>

#include "base/error.h"
#include "io/file_watch.h"

typedef struct Input Input;

typedef enum ReadResult {
    READ_OK,
    READ_END,
    READ_FAILED,
    READ_PENDING, /* Only from a call with a deadline: nothing yet, so ask again. */
} ReadResult;

typedef struct InputState {
    bool seekable;
    bool decodes; /* It is packed or converted, so a seek reads all that lies on the way. */
    /* Set it before any read, and the input is taken to be still growing. It then ends only if it
     * is a file that is rewritten or replaced, which `fate` says. */
    bool follows;
    FileFate fate;
    bool cut; /* The last read failed because the data stops in mid-stream. */
    const struct InputState *leader; /* If it is set, its `interrupted` counts too. */
    /* These two are for any thread. */
    _Atomic bool starved;     /* The last read found nothing more for now. */
    _Atomic bool interrupted; /* While it is set, each read gives READ_PENDING. */
} InputState;

/* "-" is standard input. A FIFO need have no writer yet. The path must outlive the input.
 * Errors here name no file. */
Input *input_open(const char *path, Error *error);

/* The bytes must outlive the input. */
Input *input_from_memory(const void *bytes, size_t length, Error *error);

void input_close(Input *input);

/* Reads at least one byte, waiting for it until clock_seconds() passes `deadline`, which may be
 * INFINITY. `room` must hold a character. */
ReadResult input_read(Input *input, char *bytes, size_t room, size_t *length, double deadline,
                      Error *error);

/* For a seekable input. Packed data is unpacked again from its start, by the reads that follow. */
void input_seek(Input *input, uint64_t offset);

InputState *input_state(Input *input);
bool input_is_interrupted(const Input *input);

/* The offset of a seekable input's end; for packed data, an estimate. */
double input_length(const Input *input);

/* About how many bytes it holds. */
size_t input_memory(const Input *input);

#endif
