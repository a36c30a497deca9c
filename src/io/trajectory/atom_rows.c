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
    rows->read = rows->width = rows->kinds = rows->scaled = 0;
    rows->ragged = false;
    return true;
}

static bool has_kind(const AtomRows *rows, AtomFieldKind kind)
{
    return rows->kinds >> kind & 1;
}

bool atom_rows_add_field(AtomRows *rows, FrameParser *parser, AtomFieldKind kind, size_t index,
                         Word name, Error *error)
{
    const size_t length = (size_t)name.length;
    if (rows->width == MAX_COLUMNS) {
        return error_input(error, "past the limit of %d columns", MAX_COLUMNS);
    }
    const char *kept = name_set_add(&parser->names, name.text, length, error);
    if (!kept || (kind >= ATOM_EXTRA &&
                  !frame_parser_find_extra(parser, name.text, length, &index, error))) {
        return false;
    }
    kind = index == MAX_COLUMNS ? ATOM_SKIPPED : kind;
    rows->fields[rows->width++] = (AtomField){kind, index, kept};
    rows->kinds |= 1U << kind;
    return true;
}

void atom_rows_await(const AtomRows *rows, FrameParser *parser)
{
    parser->frame->has_velocities = has_kind(rows, ATOM_VELOCITY) || has_kind(rows, ATOM_MOMENTUM);
    parser->progress = rows->read == rows->count ? FRAME_WHOLE : FRAME_PARTIAL;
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

static const char *read_word(FrameParser *parser, const AtomField *field, const char *text,
                             TableBody *body, Error *error)
{
    const Word word = word_next(&text);
    if (field->kind == ATOM_EXTRA_SWITCH) {
        const bool set = word_is(word, "t") || word_is(word, "true");
        if (!set && !word_is(word, "f") && !word_is(word, "false")) {
            return refuse_field(field, word.text, "T or F", error);
        }
        frame_parser_extras(parser)[field->index] = set;
    } else if (field->kind == ATOM_NAME || (field->kind == ATOM_SPECIES && !body->name[0])) {
        body->name = name_set_add(&parser->names, word.text, (size_t)word.length, error);
    }
    return body->name ? text : NULL;
}

/* Returns what follows the field, or NULL. */
static const char *read_field(FrameParser *parser, const AtomField *field, const char *text,
                              TableBody *body, Error *error)
{
    double value;
    const char *end = scan_field(text, &value);
    switch (field->kind) {
    case ATOM_SKIPPED:
    case ATOM_NAME:
    case ATOM_EXTRA_SWITCH:
        return read_word(parser, field, text, body, error);
    case ATOM_SPECIES:
        if (!end) {
            return read_word(parser, field, text, body, error);
        }
        /* fall through */
    case ATOM_ID:
        if (!end || !is_whole_up_to(value, UINT32_MAX)) {
            return refuse_field(field, text, "a whole number from 0 to 4294967295", error);
        }
        *(field->kind == ATOM_ID ? &body->id : &body->group) = (uint32_t)value;
        return end;
    case ATOM_ATOMIC_NUMBER:
        if (!end || !is_whole_up_to(value, ELEMENT_COUNT - 1)) {
            return refuse_field(field, text, "an atomic number", error);
        }
        body->group = (uint32_t)value;
        if (!body->name[0]) {
            const char *symbol = elements[body->group].symbol;
            body->name = name_set_add(&parser->names, symbol, strlen(symbol), error);
        }
        return body->name ? end : NULL;
    default:
        break;
    }
    end = end ? end : scan_odd_field(text, &value);
    if (!end || (field->kind == ATOM_POSITION && !isfinite(value))) {
        return refuse_field(field, text, "a finite number", error);
    }
    if (field->kind >= ATOM_MASS && field->kind <= ATOM_DIAMETER) {
        if (value < 0.0 && isfinite(value)) {
            return refuse_field(field, text, "a number from 0", error);
        }
        *(field->kind == ATOM_MASS ? &body->mass : &body->radius) = !isfinite(value) ? NAN
                                                                    : field->kind == ATOM_DIAMETER
                                                                        ? value / 2.0
                                                                        : value;
        return end;
    }
    (field->kind == ATOM_POSITION ? body->position
     : field->kind == ATOM_EXTRA  ? frame_parser_extras(parser)
                                  : body->velocity)[field->index] = value;
    return end;
}

/* A short cut for the fields that most rows are made of. NULL leaves the field to read_field. */
static inline const char *read_usual_field(const AtomField *field, const char *text,
                                           TableBody *body)
{
    if (field->kind == ATOM_POSITION) {
        return scan_field(text, &body->position[field->index]);
    }
    if (field->kind != ATOM_ID && field->kind != ATOM_SPECIES) {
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
    *(field->kind == ATOM_ID ? &body->id : &body->group) = whole;
    return end;
}

static bool refuse_width(const AtomRows *rows, const char *text, Error *error)
{
    size_t found = 0;
    while (word_next(&text).length > 0) {
        found++;
    }
    return error_input(error, "a %s row: %zu fields, where atom %zu of %zu should have %zu",
                       found < rows->width ? "short" : "long", found, rows->read + 1, rows->count,
                       rows->width);
}

/* Unless the box is upright, every axis is scaled. */
static void unscale(const SimulationBox *box, unsigned scaled, double position[3])
{
    const double a = position[0];
    const double b = position[1];
    const double c = position[2];
    for (size_t axis = 0; axis < 3; axis++) {
        if (scaled >> axis & 1) {
            position[axis] = box->origin[axis] + a * box->edges[0][axis] + b * box->edges[1][axis] +
                             c * box->edges[2][axis];
        }
    }
}

static bool turn_momentum_to_velocity(const AtomRows *rows, TableBody *body, Error *error)
{
    if (!has_kind(rows, ATOM_MASS)) {
        const Element *element =
            strcmp(body->name, "X") == 0 ? elements : element_named(body->name);
        if (!element) {
            return error_input(error, "momenta need masses, and '%.60s' is no element", body->name);
        }
        body->mass = element->weight;
    }
    for (size_t axis = 0; axis < 3; axis++) {
        body->velocity[axis] /= body->mass;
    }
    return true;
}

static bool check_finite(const double vector[3], Error *error)
{
    return (isfinite(vector[0]) && isfinite(vector[1]) && isfinite(vector[2])) ||
           error_input(error, "the position works out too large");
}

static bool read_row(const AtomRows *rows, FrameParser *parser, const Line *line, Error *error)
{
    TableBody *body = frame_parser_add_body(parser, line->number, error);
    if (!body) {
        return false;
    }
    const char *next = skip_blanks(line->text);
    for (size_t i = 0; i < rows->width; i++) {
        if (*next == '\0') {
            return refuse_width(rows, line->text, error);
        }
        const char *end = read_usual_field(&rows->fields[i], next, body);
        next = end ? end : read_field(parser, &rows->fields[i], next, body, error);
        if (!next) {
            return false;
        }
        next = skip_blanks(next);
    }
    if (*next != '\0' && !rows->ragged) {
        return refuse_width(rows, line->text, error);
    }
    if (rows->scaled) {
        unscale(&parser->frame->box, rows->scaled, body->position);
        if (!check_finite(body->position, error)) {
            return false;
        }
    }
    return !has_kind(rows, ATOM_MOMENTUM) || turn_momentum_to_velocity(rows, body, error);
}

bool atom_rows_take(AtomRows *rows, FrameParser *parser, const Line *line, Error *error)
{
    if (!parser->skimming && !read_row(rows, parser, line, error)) {
        return false;
    }
    if (++rows->read == rows->count) {
        parser->progress = FRAME_WHOLE;
    }
    return true;
}

LineFate atom_rows_cut(const FrameParser *parser, const Line *line)
{
    line_reader_warn(parser->reader, line->number,
                     "a new frame begins before the last is whole, which is left out: a job was "
                     "restarted, or the count of atoms is too large");
    return LINE_CUTS_FRAME;
}

bool atom_rows_ran_over(const AtomRows *rows, Error *error)
{
    return error_input(error, "expected a new frame: the count on line %zu is only %zu",
                       rows->count_line, rows->count);
}
