/* Frames on their way from a worker to the parent. An answer is a head, any number of runs of
 * values, and an end. The parent checks all that comes, since a library may have spoiled the
 * child's memory. */
#ifndef GRAVITTY_IO_BINARY_FRAME_STREAM_H
#define GRAVITTY_IO_BINARY_FRAME_STREAM_H

#include "io/binary/worker.h"
#include "io/reader.h"

enum {
    RUN_NAME_BYTES = 96
};

typedef struct FrameHead {
    uint64_t frame_count; /* Of the file. */
    uint64_t file_count;  /* Of the frame. */
    uint64_t row_count;
    double time; /* Or NaN. */
    SimulationBox box;
    bool is_cloud;
    bool bonds_incomplete;
} FrameHead;

/* Some rows of one column. */
typedef struct Run {
    size_t column;    /* From STANDARD_COLUMNS on, the child's own number for an extra one, */
    const char *name; /* which has this name. */
    size_t first;
    size_t count;
} Run;

/* For the child. A `stride` of 0 gives every row the first value. */
void frame_send_head(const FrameHead *head);
void frame_send_numbers(Run run, const double *values, size_t stride);
void frame_send_texts(Run run, const char *const *texts, size_t stride);
void frame_send_bonds(const RowPair *bonds, size_t count);
void frame_send_warning(const char *format, ...) PRINTF_LIKE(1);

/* With the error, if `whole` is false. */
void frame_send_end(bool whole, const Error *error);

/* Takes one answer into a frame that has been reset, or drops it if `frame` is NULL. Gives
 * READ_PENDING if the reader's input is interrupted, and the rest of the answer is then still to
 * come. On failure the worker is stopped, and the error names no file. */
ReadResult frame_receive(Worker *worker, Reader *reader, DataFrame *frame, FrameHead *head,
                         Error *error);

#endif
