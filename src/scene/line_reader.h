/* Text a line at a time, in fixed memory, from a file, a FIFO, standard input or memory. Gzip
 * data is unpacked. Lines end with LF, CRLF or CR, and a UTF-8 byte-order mark is dropped.
 * A line past MAX_LINE_BYTES and a binary file are errors, which name the file and the line. */
#ifndef GRAVITTY_SCENE_LINE_READER_H
#define GRAVITTY_SCENE_LINE_READER_H

#include "base/error.h"

typedef struct LineReader LineReader;

typedef struct Line {
    char *text; /* Without its ending. The caller may change it, and it lasts to the next call. */
    size_t length;
    size_t number; /* From 1. */
} Line;

typedef enum ReadResult {
    READ_OK,
    READ_END,
    READ_FAILED,
} ReadResult;

/* "-" is standard input. The path must outlive the reader. */
LineReader *line_reader_open(const char *path, Error *error);

/* The name and the bytes must outlive the reader. */
LineReader *line_reader_from_memory(const char *name, const void *bytes, size_t length,
                                    Error *error);

ReadResult line_reader_next(LineReader *reader, Line *line, Error *error);

/* What messages call the input. */
const char *line_reader_name(const LineReader *reader);

void line_reader_close(LineReader *reader);

/* Cuts the spaces and tabs from both ends of `text`, and returns its new start. */
char *line_trim(char *text);

#endif
