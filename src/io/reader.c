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

static int format_of_head(const char *head, size_t length)
{
    for (int format = 1; format < (int)COUNT_OF(types); format++) {
        if (types[format]->probe && types[format]->probe(head, length)) {
            return format;
        }
    }
    return 0;
}

const char *input_format_of_path(const char *path)
{
    return path_has_ending(path, ".ini ")               ? "scene"
           : path_has_ending(path, ".edges .edgelist ") ? "edges"
           : format_of_path(path) > 0                   ? reader_names[format_of_path(path)]
                                                        : NULL;
}

/* Of the formats that chemfiles knows, those that have a reader of ours go to that. */
static void prefer_own_reader(int *format, LineReader *input)
{
    Error later;
    size_t length = 0;
    const char *head = line_reader_peek(input, &length, &later);
    if (head && !chemfiles_reader.probe(head, length)) {
        int own = format_of_path(input->name);
        own = own > 0 ? own : format_of_head(head, length);
        *format = own > 0 ? own : *format;
    }
}

static int format_of_type(const ReaderType *type)
{
    int format = 1;
    while (types[format] != type) {
        format++;
    }
    return format;
}

/* The ending .cif is also that of the older dictionary, whose symmetry chemfiles applies. */
static bool is_small_crystal(LineReader *input)
{
    Error later;
    size_t length = 0;
    const char *head = line_reader_peek(input, &length, &later);
    return head && !mmcif_reader.probe(head, length) && chemfiles_reader.probe(head, length);
}

const ReaderType *reader_choose(int *format, LineReader *input, Error *error)
{
    const char *name = input->name;
    if (types[*format] == &chemfiles_reader && !input_state(input->input)->follows) {
        prefer_own_reader(format, input);
    }
    *format = *format > 0 ? *format : format_of_path(name);
    if (types[*format] == &mmcif_reader && is_small_crystal(input)) {
        *format = format_of_type(&chemfiles_reader);
    }
    size_t length = 0;
    const char *head = *format > 0 ? "" : line_reader_peek(input, &length, error);
    *format = head && *format == 0 ? format_of_head(head, length) : *format;
    if (head && *format == 0) {
        *format = foreign_check(name, head, length, error) || error_locate(error, name, 0);
    }
    return types[*format];
}

Reader *reader_open_beside(const Reader *leader, const ReaderType *type, LineReader *input,
                           Error *error)
{
    Reader *reader = calloc(1, type->size);
    if (!reader) {
        line_reader_close(input);
        error_no_memory(error);
        return NULL;
    }
    *reader = (Reader){.type = type,
                       .input = input,
                       .columns = leader->columns,
                       .strings = leader->strings ? leader->strings : &reader->own_strings,
                       .extras = leader->extras ? leader->extras : &reader->own_extras};
    if (reader->columns[0] && !type->takes_columns) {
        error_input(error, "--columns does not apply to this format");
        error_locate(error, input->name, 0);
    } else if (!type->open || type->open(reader, error)) {
        return reader;
    }
    reader_close(reader);
    return NULL;
}

Reader *reader_open(const ReaderType *type, LineReader *input, const char *columns, Error *error)
{
    return reader_open_beside(&(Reader){.columns = columns}, type, input, error);
}

void reader_close(Reader *reader)
{
    if (reader) {
        if (reader->type->close) {
            reader->type->close(reader);
        }
        line_reader_close(reader->input);
        string_table_release(&reader->own_strings);
        body_details_release(&reader->details);
    }
    free(reader);
}

/* What a read comes to, by how the input has ended. */
static ReadResult judge_read(Reader *reader, bool whole, bool required, Error *error)
{
    const LineReader *input = reader->input;
    const size_t line = input->last.number;
    /* A file of one frame is likelier to have been typed than cut. */
    const bool unended = input->last.unended && !input->repeats && reader->held.line == 0;
    if (whole && !(unended && !required && reader->type->ends_every_line)) {
        if (unended && (!required || reader->type->ends_every_line)) {
            reader->cut_short = true;
            line_reader_warn(input, line,
                             "the last line has no ending, so its last number may be cut short");
        }
        return READ_OK;
    }
    /* READ_OK is for a fault that the reader has found itself. */
    const ReadResult stop = whole ? READ_END : reader->fault_line > 0 ? READ_OK : input->result;
    if (reader->restarted) {
        line_reader_warn(
            input, line,
            "a new frame begins before the last is whole, which is left out: a job was "
            "restarted, or the count of atoms is too large");
    }
    if (reader->restarted || stop == READ_PENDING) {
        return READ_PENDING;
    }
    const bool ended =
        stop == READ_FAILED ? input_state(input->input)->cut : stop == READ_END || unended;
    if (ended && !required) {
        if (stop != READ_END || reader->begun) {
            reader->cut_short = true;
            line_reader_warn(input, line, "the last frame is cut short, and is left out");
        }
        return READ_END;
    }
    if (stop == READ_END) {
        error_input(error, reader->begun ? "the file ends within its first frame: it is cut short, "
                                           "or its count is too large"
                                         : "there are no bodies in it");
    }
    if (stop != READ_FAILED) {
        error_locate(error, input->name,
                     reader->fault_line                   ? reader->fault_line
                     : stop == READ_END && !reader->begun ? 0
                                                          : line);
    }
    return READ_FAILED;
}

ReadResult reader_next(Reader *reader, DataFrame *frame, bool required, Error *error)
{
    reader->begun = reader->restarted = false;
    reader->fault_line = 0;
    if (!reader->type->next_frame) {
        return judge_read(reader, reader->type->read_frame(reader, frame, error), required, error);
    }
    const ReadResult result = reader->type->next_frame(reader, frame, error);
    if (result == READ_END && required) {
        error_input(error, "there are no bodies in it");
        error_locate(error, reader->input->name, 0);
        return READ_FAILED;
    }
    return result;
}

InputMark reader_tell(const Reader *reader)
{
    return reader->type->tell      ? reader->type->tell(reader)
           : reader->held.line > 0 ? reader->held
                                   : line_reader_tell(reader->input);
}

double reader_length(const Reader *reader)
{
    return reader->type->length ? reader->type->length(reader) : input_length(reader->input->input);
}

void reader_seek_input(Reader *reader, InputMark mark)
{
    reader->held = (InputMark){0};
    line_reader_seek(reader->input, mark);
}

static bool use_column(Reader *reader, DataFrame *frame, const char *name, size_t length,
                       bool is_text, size_t *column, Error *error)
{
    ExtraColumns *extras = reader->extras;
    char word[UNIT_NAME_BYTES];
    char other[sizeof "extra_" + UNIT_NAME_BYTES];
    unit_squeeze(name, length, word);
    if (length < UNIT_NAME_BYTES && unit_word_listed(CSV_COLUMNS, word, strlen(word))) {
        length = (size_t)snprintf(other, sizeof other, "extra_%.*s", (int)length, name);
        name = other;
    }
    const char *kept = string_table_intern(reader->strings, name, length, error);
    size_t index = 0;
    while (index < extras->count && extras->names[index] != kept) {
        index++;
    }
    if (kept && index == extras->count && index < MAX_COLUMNS && !extras->settled) {
        extras->is_text[index] = is_text;
        extras->names[extras->count++] = frame->columns[frame->column_count++].name = kept;
    }
    *column =
        index < extras->count && extras->is_text[index] == is_text ? STANDARD_COLUMNS + index : 0;
    return kept && (*column == 0 || data_frame_use(frame, *column, error));
}

bool reader_use_extra(Reader *reader, DataFrame *frame, const char *name, size_t length,
                      size_t *column, Error *error)
{
    return use_column(reader, frame, name, length, false, column, error);
}

bool reader_use_text(Reader *reader, DataFrame *frame, const char *name, size_t *column,
                     Error *error)
{
    return use_column(reader, frame, name, strlen(name), true, column, error);
}
