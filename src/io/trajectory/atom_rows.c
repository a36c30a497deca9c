#include "io/trajectory/atom_rows.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/bounds.h"
#include "base/scalar.h"
#include "io/decimal.h"
#include "io/trajectory/elements.h"

enum {
    UINT32_DIGITS = 9 /* Any this many fit. */
};

static inline bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

static inline const char *skip_blanks(const char *text)
{
    while (is_blank(*text)) {
        text++;
    }
    return text;
}

Word word_next(const char **text)
{
    const char *start = skip_blanks(*text);
    const char *end = start;
    while (*end && !is_blank(*end)) {
        end++;
    }
    *text = end;
    return (Word){start, (int)(end - start)};
}

bool word_is(Word word, const char *text)
{
    return strncasecmp(word.text, text, (size_t)word.length) == 0 && text[word.length] == '\0';
}

size_t word_count(const char *text)
{
    size_t count = 0;
    while (word_next(&text).length > 0) {
        count++;
    }
    return count;
}

bool atom_rows_is_count(const char *text)
{
    text = skip_blanks(text);
    const size_t digits = strspn(text, "0123456789");
    return digits > 0 && *skip_blanks(text + digits) == '\0';
}

bool atom_rows_begin(AtomRows *rows, const Line *line, Error *error)
{
    const char *text = skip_blanks(line->text);
    const size_t digits = strspn(text, "0123456789");
    double count;
    if (digits == 0 || (text[digits] && !is_blank(text[digits]))) {
        return error_input(error, "expected the number of atoms, not '%.60s'", text);
    }
    if (!decimal_scan(text, &count) || count > MAX_BODIES) {
        return error_input(error, "a count of %.30s is past the limit of %d bodies", text,
                           MAX_BODIES);
    }
    rows->count = (size_t)count;
    rows->count_line = line->number;
    rows->read = rows->width = 0;
    rows->ragged = rows->has_momenta = false;
    return true;
}

bool atom_rows_add_field(AtomRows *rows, Reader *reader, DataFrame *frame, AtomField field,
                         Word name, Error *error)
{
    const size_t length = (size_t)name.length;
    if (rows->width == MAX_COLUMNS) {
        return error_input(error, "past the limit of %d columns", MAX_COLUMNS);
    }
    bool added = (field.name = string_table_intern(reader->strings, name.text, length, error));
    if (added && field.column == STANDARD_COLUMNS) {
        added = reader_use_extra(reader, frame, name.text, length, &field.column, error);
        field.kind = field.column == 0 ? ATOM_SKIPPED : field.kind;
    } else if (added && field.kind != ATOM_SKIPPED && field.kind != ATOM_SPECIES) {
        added = data_frame_use(frame, field.column, error);
    }
    rows->fields[rows->width++] = field;
    rows->has_momenta |= field.kind == ATOM_MOMENTUM;
    return added;
}

/* What follows the number that fills the field at `text`, or NULL if it is no such thing. */
static inline const char *scan_field(const char *text, double *value)
{
    _Static_assert((int)LINE_PADDING >= DECIMAL_PADDING, "a number may end its line");
    const char *end = decimal_scan_padded(text, value);
    return end && (is_blank(*end) || *end == '\0') ? end : NULL;
}

/* The same for what decimal_scan does not know: NaN, infinity, the stars of a Fortran field that
 * overflowed, and Mathematica's 1.5*^-6. */
static const char *scan_odd_field(const char *text, double *value)
{
    const Word word = word_next(&text);
    const char *power = memmem(word.text, (size_t)word.length, "*^", 2);
    char plain[64];
    char *end;
    if (power) {
        snprintf(plain, sizeof plain, "%.*se%.*s", (int)(power - word.text), word.text,
                 (int)(text - power - 2), power + 2);
        return decimal_scan(plain, value) == plain + word.length - 1 ? text : NULL;
    }
    *value = strtod(word.text, &end);
    if (end == text) {
        return isfinite(*value) ? NULL : text;
    }
    *value = NAN;
    return word.text + strspn(word.text, "*") == text ? text : NULL;
}

static inline bool is_whole_up_to(double value, double most)
{
    return value >= 0.0 && value <= most && value == (double)(uint32_t)value;
}

static const char *refuse_field(const AtomField *field, const char *text, const char *wanted,
                                Error *error)
{
    const Word word = word_next(&text);
    error_input(error, "%.60s is '%.*s', not %s", field->name, min_int(word.length, 60), word.text,
                wanted);
    return NULL;
}

/* The column is made present only now, so that a dump of numbered types has none. */
static bool set_name(Reader *reader, DataFrame *frame, Word name, Error *error)
{
    Column *column = &frame->columns[COLUMN_NAME];
    return (column->texts || data_frame_use(frame, COLUMN_NAME, error)) &&
           (column->texts[frame->count - 1] =
                string_table_intern(reader->strings, name.text, (size_t)name.length, error));
}

/* Returns what follows the field, or NULL. */
static const char *read_field(Reader *reader, DataFrame *frame, const AtomField *field,
                              const char *text, Error *error)
{
    const char *end = text;
    const Word word = word_next(&end);
    const bool named = data_frame_name(frame, frame->count - 1)[0] != '\0';
    double value = NAN;
    const bool is_number = scan_field(text, &value) != NULL;
    if (field->kind == ATOM_SKIPPED || (field->kind == ATOM_SPECIES && !is_number && named)) {
        return end;
    }
    if (field->kind == ATOM_NAME || (field->kind == ATOM_SPECIES && !is_number)) {
        return set_name(reader, frame, word, error) ? end : NULL;
    }
    if (field->kind == ATOM_SWITCH) {
        value = word_is(word, "t") || word_is(word, "true");
        if (value == 0.0 && !word_is(word, "f") && !word_is(word, "false")) {
            return refuse_field(field, text, "T or F", error);
        }
    } else if (field->kind == ATOM_ATOMIC_NUMBER) {
        if (!is_number || !is_whole_up_to(value, ELEMENT_COUNT - 1)) {
            return refuse_field(field, text, "an atomic number", error);
        }
        const char *symbol = elements[(size_t)value].symbol;
        end = named || set_name(reader, frame, word_next(&symbol), error) ? end : NULL;
    } else if (field->kind >= ATOM_WHOLE) {
        if (!is_number || !is_whole_up_to(value, UINT32_MAX)) {
            return refuse_field(field, text, "a whole number from 0 to 4294967295", error);
        }
    } else if (!is_number &&
               (!scan_odd_field(text, &value) || (field->column <= COLUMN_Z && !isfinite(value)))) {
        return refuse_field(field, text, "a finite number", error);
    } else if (field->column == COLUMN_MASS || field->column == COLUMN_RADIUS) {
        value = !isfinite(value) ? NAN : field->kind == ATOM_DIAMETER ? value / 2.0 : value;
        if (value < 0.0) {
            return refuse_field(field, text, "a number from 0", error);
        }
    }
    /* A column of types waits for the first number, so that a file of names has none. */
    if (!frame->columns[field->column].values && !data_frame_use(frame, field->column, error)) {
        return NULL;
    }
    frame->columns[field->column].values[frame->count - 1] = value;
    return end;
}

/* A short cut for the fields that most rows are made of. NULL leaves the field to read_field. */
static inline const char *read_usual_field(const AtomField *field, const char *text,
                                           DataFrame *frame, size_t row)
{
    double *values = frame->columns[field->column].values;
    if (field->kind == ATOM_NUMBER && field->column != COLUMN_MASS &&
        field->column != COLUMN_RADIUS) {
        return scan_field(text, &values[row]);
    }
    if (!values || (field->kind != ATOM_WHOLE && field->kind != ATOM_SPECIES)) {
        return NULL;
    }
    uint32_t whole = 0;
    const char *end = text;
    for (; *end >= '0' && *end <= '9'; end++) {
        whole = 10 * whole + (uint32_t)(*end - '0');
    }
    if (!is_blank(*end) || end - text > UINT32_DIGITS) {
        return NULL;
    }
    values[row] = whole;
    return end;
}

static const char *refuse_width(const AtomRows *rows, const char *text, Error *error)
{
    const size_t found = word_count(text);
    error_input(error, "a %s row: %zu fields, where atom %zu of %zu should have %zu",
                found < rows->width ? "short" : "long", found, rows->read + 1, rows->count,
                rows->width);
    return NULL;
}

const char *atom_rows_read(const AtomRows *rows, Reader *reader, DataFrame *frame, const Line *line,
                           Error *error)
{
    const size_t row = frame->count;
    const char *next = skip_blanks(line->text);
    if (!data_frame_add_row(frame, error)) {
        return NULL;
    }
    for (const AtomField *field = rows->fields; field < rows->fields + rows->width; field++) {
        if (*next == '\0') {
            return refuse_width(rows, line->text, error);
        }
        const char *end = read_usual_field(field, next, frame, row);
        next = end ? end : read_field(reader, frame, field, next, error);
        if (!next) {
            return NULL;
        }
        next = skip_blanks(next);
    }
    return *next == '\0' || rows->ragged ? next : refuse_width(rows, line->text, error);
}

bool atom_rows_restart(Reader *reader)
{
    reader->input->repeats = reader->restarted = true;
    return false;
}

bool atom_rows_ran_over(const AtomRows *rows, Error *error)
{
    return error_input(error, "expected a new frame: the count on line %zu is only %zu",
                       rows->count_line, rows->count);
}
