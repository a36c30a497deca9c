#include "io/line_reader.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/bounds.h"
#include "base/clock.h"

/* How long a peek waits for more than the first line. */
#define PEEK_SECONDS 0.1

/* Room for the longest line, and as much again so that each read is a large one. */
enum {
    WINDOW_BYTES = 2 * MAX_LINE_BYTES
};

struct LineReader {
    const char *name;
    Input *input;
    Buffer replacement;
    Warnings *warnings;

    Line last;
    bool repeats;
    bool drained;      /* Nothing is left outside the window. */
    bool after_return; /* The last line ended with CR, so an LF now belongs to it. */
    uint64_t window_offset;
    size_t start; /* The unread bytes of the window. A NUL follows them. */
    size_t end;
    char window[WINDOW_BYTES + 1 + LINE_PADDING];
};

/* Takes `input`, which is NULL when `error` says why. */
static LineReader *create(const char *name, Input *input, Error *error)
{
    if (!input) {
        error_locate(error, name, 0);
        return NULL;
    }
    LineReader *reader = calloc(1, sizeof *reader);
    if (!reader) {
        input_close(input);
        error_no_memory(error);
        return NULL;
    }
    reader->name = name;
    reader->input = input;
    return reader;
}

LineReader *line_reader_from_memory(const char *name, const void *bytes, size_t length,
                                    Error *error)
{
    return create(name, input_from_memory(bytes, length, error), error);
}

LineReader *line_reader_open(const char *path, Error *error)
{
    return create(strcmp(path, "-") == 0 ? "standard input" : path, input_open(path, error), error);
}

/* Slides the unread bytes to the front of the window and adds more behind them. */
static ReadResult refill(LineReader *reader, double deadline, Error *error)
{
    reader->end -= reader->start;
    memmove(reader->window, reader->window + reader->start, reader->end);
    reader->window_offset += reader->start;
    reader->start = 0;

    size_t length;
    const ReadResult result = input_read(reader->input, reader->window + reader->end,
                                         WINDOW_BYTES - reader->end, &length, deadline, error);
    reader->drained = result == READ_END;
    reader->end += result == READ_OK ? length : 0;
    reader->window[reader->end] = '\0';
    if (result == READ_FAILED) {
        error_locate(error, reader->name, reader->last.number + (reader->last.number > 0));
    }
    return result;
}

/* Hands out the `length` bytes at the front of the window, unless they are no line of text. */
static bool take_line(LineReader *reader, size_t length, Error *error)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    char *const text = reader->window + reader->start;
    const bool ended = reader->start + length < reader->end;
    Line *line = &reader->last;
    *line = (Line){text, length, line->number + 1, reader->window_offset + reader->start, !ended};
    if (length > MAX_LINE_BYTES) {
        return error_input(error, "the line is past the limit of %d KiB", MAX_LINE_BYTES / 1024);
    }
    if (ended && text[length] == '\0') {
        return error_input(error, "a NUL byte: this is a binary file; save or unpack it as text");
    }
    reader->after_return = text[length] == '\r';
    reader->start += length + ended;
    text[length] = '\0';
    /* On any line, for files are joined with cat. */
    if (text[0] == byte_order_mark[0] &&
        strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0) {
        line->text += strlen(byte_order_mark);
        line->length -= strlen(byte_order_mark);
    }
    return true;
}

static ReadResult find_line(LineReader *reader, double deadline, Error *error)
{
    size_t length;
    for (;;) {
        if (reader->after_return && reader->start < reader->end) {
            reader->start += reader->window[reader->start] == '\n';
            reader->after_return = false;
        }
        length = strcspn(reader->window + reader->start, "\r\n");
        if (reader->start + length < reader->end || length > MAX_LINE_BYTES || reader->drained) {
            break;
        }
        const ReadResult result = refill(reader, deadline, error);
        if (result == READ_FAILED || result == READ_PENDING) {
            return result;
        }
    }
    if (reader->start == reader->end) {
        return READ_END;
    }
    if (!take_line(reader, length, error)) {
        error_locate(error, reader->name, reader->last.number);
        return READ_FAILED;
    }
    return READ_OK;
}

ReadResult line_reader_poll(LineReader *reader, Line *line, double deadline, Error *error)
{
    const ReadResult result = reader->repeats ? READ_OK : find_line(reader, deadline, error);
    reader->repeats = false;
    /* Field by field: one wide load of what was just stored in parts would stall. */
    const volatile Line *last = &reader->last;
    *line = (Line){last->text, last->length, last->number, last->offset, last->unended};
    return result;
}

ReadResult line_reader_next(LineReader *reader, Line *line, Error *error)
{
    return line_reader_poll(reader, line, INFINITY, error);
}

const char *line_reader_peek(LineReader *reader, size_t *length, Error *error)
{
    double deadline = INFINITY;
    ReadResult result = READ_OK;
    while (result == READ_OK && reader->end < MAX_LINE_BYTES) {
        result = refill(reader, deadline, error);
        if (isinf(deadline) && strcspn(reader->window, "\r\n") < reader->end) {
            deadline = clock_seconds() + PEEK_SECONDS;
        }
    }
    *length = reader->end;
    /* Otherwise a fault comes again when the lines before it have been read. */
    return result == READ_FAILED && reader->end == 0 ? NULL : reader->window;
}

bool line_reader_replace(LineReader *reader, Buffer *text, Error *error)
{
    reader->replacement = *text;
    Input *input = text->failed ? NULL : input_from_memory(text->bytes, text->length, error);
    if (!input) {
        return error_no_memory(error);
    }
    input_close(reader->input);
    reader->input = input;
    line_reader_seek(reader, 0, 1);
    return true;
}

void line_reader_unread(LineReader *reader)
{
    reader->repeats = true;
}

void line_reader_seek(LineReader *reader, uint64_t offset, size_t number)
{
    input_seek(reader->input, offset);
    reader->last = (Line){.number = number - 1};
    reader->repeats = reader->drained = reader->after_return = false;
    reader->window_offset = offset;
    reader->start = reader->end = 0;
    reader->window[0] = '\0';
}

Input *line_reader_input(const LineReader *reader)
{
    return reader->input;
}

const char *line_reader_name(const LineReader *reader)
{
    return reader->name;
}

void line_reader_set_warnings(LineReader *reader, Warnings *warnings)
{
    reader->warnings = warnings;
}

void line_reader_warn(const LineReader *reader, size_t line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    warnings_add_at(reader->warnings, reader->name, line, format, arguments);
    va_end(arguments);
}

void line_reader_close(LineReader *reader)
{
    if (reader) {
        input_close(reader->input);
        buffer_release(&reader->replacement);
    }
    free(reader);
}

/* No-break spaces come with text that is pasted from a web page. */
static size_t blank_length(const char *text)
{
    return isspace((unsigned char)*text) && isascii(*text) ? 1
           : strncmp(text, "\xC2\xA0", 2) == 0             ? 2
                                                           : 0;
}

char *line_trim(char *text)
{
    while (blank_length(text) > 0) {
        text += blank_length(text);
    }
    char *end = text;
    for (char *next = text; *next;) {
        const size_t blank = blank_length(next);
        next += blank > 0 ? blank : 1;
        end = blank > 0 ? end : next;
    }
    *end = '\0';
    return text;
}
