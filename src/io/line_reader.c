#include "io/line_reader.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"

/* How long a peek waits for more than the first line. */
#define PEEK_SECONDS 0.1

enum {
    SKIP_BYTES = 128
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
    reader->deadline = INFINITY;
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
    const ReadResult result =
        input_read(reader->input, reader->window + reader->end,
                   (size_t)2 * MAX_LINE_BYTES - reader->end, &length, deadline, error);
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
    if (length > MAX_LINE_BYTES) {
        return error_input(error, "the line is past the limit of %d KiB", MAX_LINE_BYTES / 1024);
    }
    if (ended && text[length] == '\0') {
        return error_input(error, "a NUL byte: this is a binary file; save or unpack it as text");
    }
    Line *line = &reader->last;
    *line = (Line){text, length, line->number + 1, reader->window_offset + reader->start, !ended};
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

static ReadResult find_line(LineReader *reader, Error *error)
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
        const ReadResult result = refill(reader, reader->deadline, error);
        if (result == READ_FAILED || result == READ_PENDING) {
            return result;
        }
    }
    if (reader->start == reader->end) {
        return READ_END;
    }
    if (!take_line(reader, length, error)) {
        error_locate(error, reader->name, reader->last.number + 1);
        return READ_FAILED;
    }
    return READ_OK;
}

ReadResult line_reader_next(LineReader *reader, Line *line, Error *error)
{
    reader->result = reader->repeats ? READ_OK : find_line(reader, error);
    reader->repeats = false;
    /* Field by field: one wide load of what was just stored in parts would stall. */
    const volatile Line *last = &reader->last;
    *line = (Line){last->text, last->length, last->number, last->offset, last->unended};
    return reader->result;
}

ReadResult line_reader_next_filled(LineReader *reader, Line *line, Error *error)
{
    while (line_reader_next(reader, line, error) == READ_OK && line->text[0] <= ' ' &&
           line->text[strspn(line->text, " \t\x1a")] == '\0') {
        reader->last.unended = false; /* It has nothing that could be cut. */
    }
    return reader->result;
}

/* The inner loop has no branch, so that the compiler makes it take many bytes at once. */
size_t line_reader_skip(LineReader *reader, size_t most, char stop)
{
    const unsigned char *const first = (const unsigned char *)reader->window + reader->start;
    const unsigned char *const end = (const unsigned char *)reader->window + reader->end;
    const unsigned char *next = first;
    size_t skipped = 0;
    if (reader->repeats || reader->after_return || *first <= ' ') {
        return 0;
    }
    for (; end - next > SKIP_BYTES; next += SKIP_BYTES) {
        uint8_t lines = 0;
        uint8_t odd = 0;
        for (size_t i = 0; i < SKIP_BYTES; i++) {
            const uint8_t ends = next[i] == '\n';
            lines = (uint8_t)(lines + ends);
            odd |= (uint8_t)((next[i] == (unsigned char)stop) | (next[i] == '\r') |
                             (next[i] == '\0') | (ends & (next[i + 1] <= ' ')));
        }
        if (odd || skipped + lines >= most) {
            break;
        }
        skipped += lines;
    }
    while (next > first && next[-1] != '\n') {
        next--;
    }
    reader->start += (size_t)(next - first);
    reader->last.number += skipped;
    return skipped;
}

bool line_reader_look_ahead(LineReader *reader, Line *line)
{
    const double deadline = reader->deadline;
    Error later; /* It comes again with the next read. */
    reader->deadline = 0.0;
    reader->repeats = line_reader_next_filled(reader, line, &later) == READ_OK;
    reader->deadline = deadline;
    return reader->repeats;
}

ReadResult line_reader_bytes(LineReader *reader, const char **bytes, size_t count, Error *error)
{
    reader->result = READ_OK;
    while (reader->result == READ_OK && reader->end - reader->start < count) {
        reader->result = refill(reader, reader->deadline, error);
    }
    *bytes = reader->window + reader->start;
    reader->start += reader->result == READ_OK ? count : 0;
    return reader->result;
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

InputMark line_reader_tell(const LineReader *reader)
{
    return reader->repeats ? (InputMark){.offset = reader->last.offset, .line = reader->last.number}
                           : (InputMark){.offset = reader->window_offset + reader->start,
                                         .line = reader->last.number + 1,
                                         .after_return = reader->after_return};
}

void line_reader_seek(LineReader *reader, InputMark mark)
{
    input_seek(reader->input, mark.offset);
    reader->last = (Line){.number = mark.line - 1};
    reader->repeats = reader->drained = false;
    reader->after_return = mark.after_return;
    reader->window_offset = mark.offset;
    reader->start = reader->end = 0;
    reader->window[0] = '\0';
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
