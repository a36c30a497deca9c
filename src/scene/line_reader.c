#include "scene/line_reader.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "base/bounds.h"
#include "base/scalar.h"

/* Room for the longest line, and as much again so that each read is a large one. */
enum {
    WINDOW_BYTES = 2 * MAX_LINE_BYTES
};

struct LineReader {
    const char *name;
    gzFile file; /* NULL when reading from memory. */
    const char *memory;
    size_t memory_left;

    size_t lines_read;
    bool drained;      /* Nothing is left outside the window. */
    bool after_return; /* The last line ended with CR, so an LF now belongs to it. */
    size_t start;      /* The unread bytes of the window. A NUL follows them. */
    size_t end;
    char window[WINDOW_BYTES + 1];
};

LineReader *line_reader_from_memory(const char *name, const void *bytes, size_t length,
                                    Error *error)
{
    LineReader *reader = calloc(1, sizeof *reader);
    if (!reader) {
        error_no_memory(error);
        return NULL;
    }
    reader->name = name;
    reader->memory = bytes;
    reader->memory_left = length;
    return reader;
}

LineReader *line_reader_open(const char *path, Error *error)
{
    const bool standard = strcmp(path, "-") == 0;
    const char *name = standard ? "standard input" : path;
    const int descriptor =
        standard ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        error_input(error, "%s", strerror(errno));
        error_locate(error, name, 0);
        return NULL;
    }
    LineReader *reader = line_reader_from_memory(name, NULL, 0, error);
    if (reader) {
        reader->file = gzdopen(descriptor, "rb");
    }
    if (!reader || !reader->file) {
        close(descriptor);
        free(reader);
        error_no_memory(error);
        return NULL;
    }
    return reader;
}

static bool read_file(gzFile file, char *bytes, size_t room, size_t *length, Error *error)
{
    const int count = gzread(file, bytes, (unsigned)room);
    if (count > 0) {
        *length = (size_t)count;
        return true;
    }
    const int cause = errno;
    int status;
    gzerror(file, &status);
    switch (status) {
    case Z_OK:
        return true;
    case Z_ERRNO:
        return error_input(error, "%s", strerror(cause));
    case Z_MEM_ERROR:
        return error_no_memory(error);
    default:
        return error_input(error, "the gzip data is damaged or cut short");
    }
}

/* Slides the unread bytes to the front of the window and adds more behind them. */
static bool refill(LineReader *reader, Error *error)
{
    reader->end -= reader->start;
    memmove(reader->window, reader->window + reader->start, reader->end);
    reader->start = 0;

    char *const free_space = reader->window + reader->end;
    const size_t room = WINDOW_BYTES - reader->end;
    size_t length = min_size(room, reader->memory_left);
    if (length > 0) {
        memcpy(free_space, reader->memory, length);
        reader->memory += length;
        reader->memory_left -= length;
    } else if (reader->file && !read_file(reader->file, free_space, room, &length, error)) {
        return error_locate(error, reader->name, 0);
    }
    reader->drained = length == 0;
    reader->end += length;
    reader->window[reader->end] = '\0';
    return true;
}

/* Hands out the `length` bytes at the front of the window, unless they are no line of text. */
static bool take_line(LineReader *reader, size_t length, Line *line, Error *error)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    char *const text = reader->window + reader->start;
    const bool ended = reader->start + length < reader->end;
    *line = (Line){text, length, ++reader->lines_read};
    if (length > MAX_LINE_BYTES) {
        return error_input(error, "the line is past the limit of %d KiB", MAX_LINE_BYTES / 1024);
    }
    if (ended && text[length] == '\0') {
        return error_input(error, "a NUL byte: this is a binary file or UTF-16; "
                                  "save it as UTF-8 text");
    }
    reader->after_return = text[length] == '\r';
    reader->start += length + ended;
    text[length] = '\0';
    if (line->number == 1 && strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0) {
        line->text += strlen(byte_order_mark);
        line->length -= strlen(byte_order_mark);
    }
    return true;
}

ReadResult line_reader_next(LineReader *reader, Line *line, Error *error)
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
        if (!refill(reader, error)) {
            return READ_FAILED;
        }
    }
    if (reader->start == reader->end) {
        return READ_END;
    }
    if (!take_line(reader, length, line, error)) {
        error_locate(error, reader->name, line->number);
        return READ_FAILED;
    }
    return READ_OK;
}

const char *line_reader_name(const LineReader *reader)
{
    return reader->name;
}

void line_reader_close(LineReader *reader)
{
    if (reader && reader->file) {
        gzclose(reader->file);
    }
    free(reader);
}

char *line_trim(char *text)
{
    text += strspn(text, " \t");
    size_t length = strlen(text);
    while (length > 0 && (text[length - 1] == ' ' || text[length - 1] == '\t')) {
        length--;
    }
    text[length] = '\0';
    return text;
}
