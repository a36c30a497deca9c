#include "models/state_file.h"

#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "base/string_table.h"
#include "base/text.h"

#define FORMAT_NAME "gravitty-state"

enum {
    FORMAT_VERSION = 1,
    CHECKSUM_BYTES = sizeof " #00000000",
};

bool state_require(StateFile *file, bool holds, const char *cause)
{
    if (!holds && !file->failed && state_is_read(file)) {
        file->failed = true;
        error_input(file->error, "%s", cause);
        error_locate(file->error, file->reader->name, file->reader->last.number);
    }
    return !file->failed;
}

bool state_require_memory(StateFile *file, bool holds)
{
    if (!holds && !file->failed) {
        file->failed = true;
        error_no_memory(file->error);
    }
    return !file->failed;
}

/* Each line's checksum takes in the one before, so a line that is lost or moved shows too. */
static void sum_line(StateFile *file, const char *text, size_t length, char mark[CHECKSUM_BYTES])
{
    file->checksum = 31 * file->checksum + string_hash(text, length);
    snprintf(mark, CHECKSUM_BYTES, " #%08" PRIx32, file->checksum);
}

static void end_line(StateFile *file)
{
    Buffer *text = file->text;
    if (state_is_read(file)) {
        state_require(file, !file->rest, "the line has too many numbers");
    } else if (file->in_line && state_require_memory(file, !text->failed)) {
        char mark[CHECKSUM_BYTES];
        sum_line(file, (const char *)text->bytes + file->line_start,
                 text->length - file->line_start, mark);
        buffer_printf(text, "%s\n", mark);
    }
}

static const char *next_word(StateFile *file)
{
    const char *word = strsep(&file->rest, " ");
    return word ? word : "";
}

static void read_line(StateFile *file, const char *name)
{
    Line line;
    const ReadResult result = line_reader_next_filled(file->reader, &line, file->error);
    file->failed = result == READ_FAILED;
    if (!state_require(file, result == READ_OK, "the saved state is cut short here")) {
        return;
    }
    char *text = line_trim(line.text);
    const size_t length = max_size(strlen(text), CHECKSUM_BYTES - 1) - (CHECKSUM_BYTES - 1);
    char mark[CHECKSUM_BYTES];
    sum_line(file, text, length, mark);
    state_require(file, file->in_line || strncmp(text, name, strlen(name)) == 0,
                  "this is not a state that gravitty saved");
    state_require(
        file, strcmp(text + length, mark) == 0,
        "the saved state is spoilt: this line, or the one before, is not as it was written");
    text[length] = '\0';
    file->rest = text;
    state_require(file, strcmp(next_word(file), name) == 0,
                  "the saved state is not one of this scene's model");
}

void state_line(StateFile *file, const char *name)
{
    end_line(file);
    if (!state_is_read(file)) {
        file->line_start = file->text->length;
        buffer_append_text(file->text, name);
    } else if (!file->failed) {
        read_line(file, name);
    }
    file->in_line = true;
}

void state_begin(StateFile *file, const char *model)
{
    state_line(file, FORMAT_NAME);
    state_require(file, state_count(file, FORMAT_VERSION, UINT64_MAX) == FORMAT_VERSION,
                  "the state was saved by a later release of gravitty");
    state_line(file, model);
}

bool state_end(StateFile *file)
{
    state_line(file, "end");
    end_line(file);
    return !file->failed &&
           (state_is_read(file) || state_require_memory(file, !file->text->failed));
}

uint64_t state_count(StateFile *file, uint64_t value, uint64_t most)
{
    if (!state_is_read(file)) {
        buffer_printf(file->text, " %" PRIu64, value);
        return value;
    }
    const bool valid = !file->failed && text_to_count(next_word(file), &value) && value <= most;
    return state_require(file, valid, "a whole number is missing, or too large") ? value : 0;
}

static double read_real(StateFile *file, double largest)
{
    double value = 0.0;
    const bool valid =
        !file->failed && text_to_real(next_word(file), &value) && fabs(value) <= largest;
    return state_require(file, valid, "a number is missing, or too large") ? value : 0.0;
}

void state_real(StateFile *file, double *value)
{
    if (state_is_read(file)) {
        *value = read_real(file, DBL_MAX);
    } else {
        char text[REAL_TEXT_BYTES];
        text_from_real(clamp_double(*value, -DBL_MAX, DBL_MAX), text);
        buffer_printf(file->text, " %s", text);
    }
}

void state_vector(StateFile *file, Vector *vector)
{
    state_real(file, &vector->x);
    state_real(file, &vector->y);
    state_real(file, &vector->z);
}

void state_floats(StateFile *file, float *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (state_is_read(file)) {
            values[i] = (float)read_real(file, FLT_MAX);
        } else {
            buffer_printf(file->text, " %.*g", FLT_DECIMAL_DIG, values[i]);
        }
    }
}
