/* An Input a line or a few bytes at a time, in fixed memory. Lines end with LF, CRLF or CR, and a
 * byte-order mark is dropped. A line past MAX_LINE_BYTES and a binary file are errors, which name
 * the file and the line. */
#ifndef GRAVITTY_IO_LINE_READER_H
#define GRAVITTY_IO_LINE_READER_H

#include "base/bounds.h"
#include "base/warnings.h"
#include "io/input.h"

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

/* A place in the input, from which reading can go on. */
typedef struct InputMark {
    uint64_t offset;
    size_t line;
    bool after_return; /* The line before ended with CR, so an LF here belongs to it. */
    size_t group;      /* In a series of files: which of them, */
    uint64_t frame;    /* and which of their frames. */
} InputMark;

typedef struct LineReader {
    const char *name; /* What messages call the input. */
    Input *input;
    Warnings *warnings; /* Until it is set, they are dropped. */
    double deadline;    /* A read waits until clock_seconds() passes it; at first, for ever. */
    ReadResult result;  /* Of the last read. */
    Line last;
    bool repeats; /* Set it, and the next read gives the last line again, as the caller left it. */

    /* The rest is its own. */
    bool drained; /* Nothing is left outside the window. */
    bool after_return;
    uint64_t window_offset;
    size_t start; /* The unread bytes of the window. A NUL follows them. */
    size_t end;
    /* Room for the longest line, and as much again so that each read is a large one. */
    char window[2 * MAX_LINE_BYTES + 1 + LINE_PADDING];
} LineReader;

/* "-" is standard input. The path must outlive the reader. */
LineReader *line_reader_open(const char *path, Error *error);

/* The name and the bytes must outlive the reader. */
LineReader *line_reader_from_memory(const char *name, const void *bytes, size_t length,
                                    Error *error);

ReadResult line_reader_next(LineReader *reader, Line *line, Error *error);

/* Passes over lines that hold only blanks, or the mark with which DOS ended a file. */
ReadResult line_reader_next_filled(LineReader *reader, Line *line, Error *error);

/* Quickly passes over some lines, fewer than `most`, of those that have been fetched. It stops
 * before any that begins with a blank or holds the byte `stop`. Returns how many. */
size_t line_reader_skip(LineReader *reader, size_t most, char stop);

/* Shows the next filled line, if it has come, and does not take it. */
bool line_reader_look_ahead(LineReader *reader, Line *line);

/* The next `count` bytes, at most MAX_LINE_BYTES, for a format that has no lines. They last to the
 * next call. READ_END if there are fewer. */
ReadResult line_reader_bytes(LineReader *reader, const char **bytes, size_t count, Error *error);

/* Before the first line: the start of the input, with a NUL after it. It holds the first line, and
 * as much of the first 64 KiB as comes soon after. NULL on failure. */
const char *line_reader_peek(LineReader *reader, size_t *length, Error *error);

/* Where the next line begins, and how to go back there in a seekable input. */
InputMark line_reader_tell(const LineReader *reader);
void line_reader_seek(LineReader *reader, InputMark mark);

/* As warnings_add, naming the input and, unless it is 0, the line. */
void line_reader_warn(const LineReader *reader, size_t line, const char *format, ...)
    PRINTF_LIKE(3);

void line_reader_close(LineReader *reader);

/* Cuts the blanks from both ends of `text`, and returns its new start. */
char *line_trim(char *text);

#endif
