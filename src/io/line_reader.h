/* An Input a line at a time, in fixed memory. Lines end with LF, CRLF or CR, and a byte-order mark
 * is dropped. A line past MAX_LINE_BYTES and a binary file are errors, which name the file and the
 * line. */
#ifndef GRAVITTY_IO_LINE_READER_H
#define GRAVITTY_IO_LINE_READER_H

#include "base/buffer.h"
#include "base/warnings.h"
#include "io/input.h"

typedef struct LineReader LineReader;

/* So many bytes may be read past the end of a line's text. */
enum {
    LINE_PADDING = 16
};

typedef struct Line {
    char *text; /* Without its ending. The caller may change it, and it lasts to the next call. */
    size_t length;
    size_t number;   /* From 1. */
    uint64_t offset; /* In the input. */
    bool unended;    /* The input stops here, with no line ending. */
} Line;

/* "-" is standard input. The path must outlive the reader. */
LineReader *line_reader_open(const char *path, Error *error);

/* The name and the bytes must outlive the reader. */
LineReader *line_reader_from_memory(const char *name, const void *bytes, size_t length,
                                    Error *error);

/* Waits as long as it takes. */
ReadResult line_reader_next(LineReader *reader, Line *line, Error *error);

/* Waits for input until clock_seconds() passes `deadline`. */
ReadResult line_reader_poll(LineReader *reader, Line *line, double deadline, Error *error);

/* Before the first line: the start of the input, with a NUL after it. It holds the first line, and
 * as much of the first 64 KiB as comes soon after. NULL on failure. */
const char *line_reader_peek(LineReader *reader, size_t *length, Error *error);

/* From now on reads this text in place of its input. It takes the text, even on failure. */
bool line_reader_replace(LineReader *reader, Buffer *text, Error *error);

/* Makes the next call give the last line again, as the caller left it. */
void line_reader_unread(LineReader *reader);

/* Goes to a line that was read before. The input must be seekable. */
void line_reader_seek(LineReader *reader, uint64_t offset, size_t number);

/* It stays the reader's. */
Input *line_reader_input(const LineReader *reader);

/* What messages call the input. */
const char *line_reader_name(const LineReader *reader);

/* Until this is called, its warnings are dropped. */
void line_reader_set_warnings(LineReader *reader, Warnings *warnings);

/* As warnings_add, naming the input and, unless it is 0, the line. */
void line_reader_warn(const LineReader *reader, size_t line, const char *format, ...)
    PRINTF_LIKE(3);

void line_reader_close(LineReader *reader);

/* Cuts the blanks from both ends of `text`, and returns its new start. */
char *line_trim(char *text);

#endif
