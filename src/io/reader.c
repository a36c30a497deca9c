#include "io/reader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "io/foreign.h"

/* An extra column is renamed if the csv format would have two of its name. */
#define CSV_COLUMNS "frame time id name kind group fixed x y z vx vy vz mass radius color colour "

#define READER_NAME(name) #name,
#define READER_TYPE(name) &name##_reader,

const char *const reader_names[] = {"auto", FOR_EACH_READER(READER_NAME) NULL};
const char *const input_format_names[] = {"scene", "edges", FOR_EACH_READER(READER_NAME) NULL};
static const ReaderType *const types[] = {NULL, FOR_EACH_READER(READER_TYPE)};

static int format_of_path(const char *path)
{
    int format = (int)COUNT_OF(types) - 1;
    while (format > 0 && !path_has_ending(path, types[format]->extensions)) {
        format--;
    }
    return format;
}

const char *input_format_of_path(const char *path)
{
    return path_has_ending(path, ".ini ")               ? "scene"
           : path_has_ending(path, ".edges .edgelist ") ? "edges"
           : format_of_path(path) > 0                   ? reader_names[format_of_path(path)]
                                                        : NULL;
}

const ReaderType *reader_choose(int *format, LineReader *input, Error *error)
{
    const char *name = input->name;
    *format = *format > 0 ? *format : format_of_path(name);
    size_t length = 0;
    const char *head = *format > 0 ? "" : line_reader_peek(input, &length, error);
    for (int i = 1; head && *format == 0 && i < (int)COUNT_OF(types); i++) {
        *format = types[i]->probe && types[i]->probe(head, length) ? i : 0;
    }
    if (head && *format == 0) {
        *format = foreign_check(name, head, length, error) || error_locate(error, name, 0);
    }
    return types[*format];
}

Reader *reader_open(const ReaderType *type, LineReader *input, const char *columns, Error *error)
{
    Reader *reader = calloc(1, type->size);
    if (!reader) {
        line_reader_close(input);
        error_no_memory(error);
        return NULL;
    }
    *reader = (Reader){.type = type, .input = input, .columns = columns};
    if (columns[0] && !type->takes_columns) {
        error_input(error, "--columns does not apply to this format");
        error_locate(error, input->name, 0);
    } else if (!type->open || type->open(reader, error)) {
        return reader;
    }
    reader_close(reader);
    return NULL;
}

void reader_close(Reader *reader)
{
    if (reader) {
        if (reader->type->close) {
            reader->type->close(reader);
        }
        line_reader_close(reader->input);
        string_table_release(&reader->strings);
    }
    free(reader);
}

void reader_seek_input(Reader *reader, InputMark mark)
{
    reader->held = (InputMark){0};
    line_reader_seek(reader->input, mark);
}

bool reader_use_extra(Reader *reader, DataFrame *frame, const char *name, size_t length,
                      size_t *column, Error *error)
{
    ExtraColumns *extras = &reader->extras;
    char word[UNIT_NAME_BYTES];
    char other[sizeof "extra_" + UNIT_NAME_BYTES];
    unit_squeeze(name, length, word);
    if (length < UNIT_NAME_BYTES && unit_word_listed(CSV_COLUMNS, word, strlen(word))) {
        length = (size_t)snprintf(other, sizeof other, "extra_%.*s", (int)length, name);
        name = other;
    }
    const char *kept = string_table_intern(&reader->strings, name, length, error);
    size_t index = 0;
    while (index < extras->count && extras->names[index] != kept) {
        index++;
    }
    if (kept && index == extras->count && index < MAX_COLUMNS && !extras->settled) {
        extras->names[extras->count++] = frame->columns[frame->column_count++].name = kept;
    }
    *column = index < extras->count ? STANDARD_COLUMNS + index : 0;
    return kept && (*column == 0 || data_frame_use(frame, *column, error));
}
