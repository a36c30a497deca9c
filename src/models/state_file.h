/* A saved run's state, as gravitty-scene(5) describes it: lines of a name, numbers and a checksum.
 * The same calls write and read it, so a model lists its state once. After a failure they do
 * nothing, and counts read as 0. */
#ifndef GRAVITTY_MODELS_STATE_FILE_H
#define GRAVITTY_MODELS_STATE_FILE_H

#include "base/buffer.h"
#include "base/vector.h"
#include "io/line_reader.h"

/* Start with `error`, and one of `text` and `reader`. */
typedef struct StateFile {
    Buffer *text;
    LineReader *reader;
    Error *error;
    bool failed;

    uint32_t checksum; /* Of every line so far. */
    bool in_line;
    size_t line_start; /* In `text`. */
    char *rest;        /* Of the line that is being read. */
} StateFile;

static inline bool state_is_read(const StateFile *file)
{
    return file->reader != NULL;
}

/* The first line, and the last, which returns whether all went well. */
void state_begin(StateFile *file, const char *model);
bool state_end(StateFile *file);

/* Ends a line, and begins the next. */
void state_line(StateFile *file, const char *name);

/* Writes `value`, or reads one that is at most `most`. Returns it. */
uint64_t state_count(StateFile *file, uint64_t value, uint64_t most);

void state_real(StateFile *file, double *value);
void state_vector(StateFile *file, Vector *vector);
void state_floats(StateFile *file, float *values, size_t count);

/* Unless `holds`, these fail: with the cause and the line, or for want of memory. They return
 * whether nothing has failed yet. */
bool state_require(StateFile *file, bool holds, const char *cause);
bool state_require_memory(StateFile *file, bool holds);

#endif
