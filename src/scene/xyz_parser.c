/* XYZ, and extended XYZ after the specification in libAtoms/extxyz. A frame is a count, a comment
 * and a row for each atom. An extended file's comment holds key=value pairs. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "scene/atom_rows.h"
#include "scene/decimal.h"

#define BLANKS " \t"
#define PLAIN_PROPERTIES "species:S:1:pos:R:3"

enum {
    COLUMN_NAME_BYTES = 80
};

typedef struct XyzParser {
    FrameParser base;
    bool awaits_comment;
    AtomRows rows;
} XyzParser;

typedef struct Property {
    const char *name;
    size_t width;
    AtomFieldKind kind;
} Property;

static const Property known_properties[] = {
    {"species", 1, ATOM_SPECIES},
    {"element", 1, ATOM_NAME},
    {"type", 1, ATOM_SPECIES},
    {"Z", 1, ATOM_ATOMIC_NUMBER},
    {"id", 1, ATOM_ID},
    {"pos", 3, ATOM_POSITION},
    {"positions", 3, ATOM_POSITION},
    {"velo", 3, ATOM_VELOCITY},
    {"vel", 3, ATOM_VELOCITY},
    {"velocities", 3, ATOM_VELOCITY},
    {"momenta", 3, ATOM_MOMENTUM},
    {"mass", 1, ATOM_MASS},
    {"masses", 1, ATOM_MASS},
    {"radius", 1, ATOM_RADIUS},
};

/* A key or a value: bare, in quotes or in brackets. The word is what lies within. */
static Word next_token(const char **text)
{
    const char *start = *text + strspn(*text, BLANKS ",");
    const char *end = start + 1;
    if (*start == '"') {
        while (*end && *end != '"') {
            end += end[0] == '\\' && end[1] ? 2 : 1;
        }
    } else if (*start == '[' || *start == '{') {
        for (int depth = 1; *end; end++) {
            depth += (*end == '[' || *end == '{') - (*end == ']' || *end == '}');
            if (depth == 0) {
                break;
            }
        }
    } else {
        *text = start + strcspn(start, BLANKS ",=");
        return (Word){start, (int)(*text - start)};
    }
    *text = end + (*end != '\0');
    return (Word){start + 1, (int)(end - start - 1)};
}

/* The value of a key in a comment, or a word with no text. */
static Word find_value(const char *text, const char *key)
{
    while (*text) {
        const Word word = next_token(&text);
        text += strspn(text, BLANKS);
        if (*text == '=') {
            text++;
            const Word value = next_token(&text);
            if (word_is(word, key)) {
                return value;
            }
        }
    }
    return (Word){0};
}

/* How many numbers an array of any shape has; 0 if it has more than `most`, or anything else. */
static size_t read_array(Word value, double *numbers, size_t most)
{
    size_t count = 0;
    const char *const end = value.text + value.length;
    for (const char *next = value.text; (next += strspn(next, BLANKS ",[]")) < end; count++) {
        if (count == most || !(next = decimal_scan(next, &numbers[count]))) {
            return 0;
        }
    }
    return count;
}

static bool read_box(const char *comment, SimulationBox *box, Error *error)
{
    const Word lattice = find_value(comment, "Lattice");
    const Word origin = find_value(comment, "Origin");
    double numbers[9];
    if (!lattice.text) {
        return true;
    }
    const size_t count = read_array(lattice, numbers, COUNT_OF(numbers));
    if (count != 9 && count != 3) {
        return error_input(error, "Lattice is '%.*s', not 9 finite numbers",
                           min_int(lattice.length, 100), lattice.text);
    }
    for (size_t i = 0; i < count; i++) {
        box->edges[count == 3 ? i : i / 3][i % 3] = numbers[i];
        box->present |= numbers[i] != 0.0;
    }
    /* The key may as well be a note of where the data came from. */
    if (origin.text && read_array(origin, numbers, 3) == 3) {
        memcpy(box->origin, numbers, sizeof box->origin);
    }
    return true;
}

static void read_time(const char *comment, RecordedFrame *frame)
{
    static const char *const keys[] = {"Time", "Timestep", "Step"};
    static const char lammps_mark[] = "Timestep: "; /* What dump xyz writes. */
    for (size_t i = 0; i < COUNT_OF(keys) && !frame->has_time; i++) {
        const Word value = find_value(comment, keys[i]);
        frame->has_time = value.text && read_array(value, &frame->time, 1) == 1;
    }
    const char *mark = strstr(comment, lammps_mark);
    if (mark && !frame->has_time) {
        frame->has_time = decimal_scan(mark + strlen(lammps_mark), &frame->time) != NULL;
    }
}

static AtomFieldKind classify(const AtomRows *rows, Word name, Word type, size_t width)
{
    const bool has_motion = rows->kinds & (1U << ATOM_VELOCITY | 1U << ATOM_MOMENTUM);
    for (size_t i = 0; i < COUNT_OF(known_properties); i++) {
        const Property *known = &known_properties[i];
        const bool is_motion = known->kind == ATOM_VELOCITY || known->kind == ATOM_MOMENTUM;
        const bool may_be_text = known->kind == ATOM_SPECIES || known->kind == ATOM_NAME;
        if (word_is(name, known->name) && width == known->width && !(is_motion && has_motion) &&
            (may_be_text || !word_is(type, "S"))) {
            return known->kind;
        }
    }
    return word_is(type, "S") ? ATOM_SKIPPED : word_is(type, "L") ? ATOM_EXTRA_SWITCH : ATOM_EXTRA;
}

/* The columns of forces:R:3 are forces_x, forces_y and forces_z; other arrays' are numbered. */
static bool add_property(XyzParser *xyz, Word name, Word type, size_t width, Error *error)
{
    const AtomFieldKind kind = classify(&xyz->rows, name, type, width);
    const int length = min_int(name.length, COLUMN_NAME_BYTES / 2);
    for (size_t i = 0; i < width; i++) {
        char text[COLUMN_NAME_BYTES];
        const int written =
            kind == ATOM_POSITION ? snprintf(text, sizeof text, "%c", "xyz"[i])
            : width == 3 ? snprintf(text, sizeof text, "%.*s_%c", length, name.text, "xyz"[i])
                         : snprintf(text, sizeof text, "%.*s_%zu", length, name.text, i + 1);
        if (!atom_rows_add_field(&xyz->rows, &xyz->base, kind, i,
                                 width == 1 ? name : (Word){text, written}, error)) {
            return false;
        }
    }
    return true;
}

/* Cuts what comes before the next colon from the front of `list`. */
static Word next_part(Word *list)
{
    const char *colon = memchr(list->text, ':', (size_t)list->length);
    const Word part = {list->text, colon ? (int)(colon - list->text) : list->length};
    const int used = part.length + (colon != NULL);
    *list = (Word){list->text + used, list->length - used};
    return part;
}

static bool read_properties(XyzParser *xyz, Word list, Error *error)
{
    while (list.length > 0) {
        const Word triplet = list;
        const Word name = next_part(&list);
        const Word type = next_part(&list);
        const Word count = next_part(&list);
        char *end;
        const long width = strtol(count.text, &end, 10);
        if (name.length == 0 || type.length != 1 || !strchr("SIRLsirl", type.text[0]) ||
            width < 1 || end != count.text + count.length) {
            return error_input(error, "Properties has '%.*s' where NAME:S|I|R|L:COUNT belongs",
                               min_int(triplet.length, 60), triplet.text);
        }
        if (!add_property(xyz, name, type, (size_t)width, error)) {
            return false;
        }
    }
    return xyz->rows.kinds >> ATOM_POSITION & 1 || error_input(error, "Properties has no pos:R:3");
}

static bool read_comment(XyzParser *xyz, const char *comment, Error *error)
{
    Word properties = find_value(comment, "Properties");
    if (!properties.text) {
        properties = (Word){PLAIN_PROPERTIES, (int)strlen(PLAIN_PROPERTIES)};
        xyz->rows.ragged = true;
    }
    if (!read_properties(xyz, properties, error) ||
        !read_box(comment, &xyz->base.frame->box, error)) {
        return false;
    }
    read_time(comment, xyz->base.frame);
    atom_rows_await(&xyz->rows, &xyz->base);
    return true;
}

static bool read_count(XyzParser *xyz, const Line *line, Error *error)
{
    xyz->base.progress = FRAME_PARTIAL;
    xyz->awaits_comment = true;
    if (xyz->base.frame->number == 0 && !atom_rows_is_count(line->text)) {
        return error_input(error,
                           "an XYZ file begins with the number of atoms, not '%.60s'; for bare "
                           "points, use --input-format table --columns x,y,z",
                           line->text);
    }
    return atom_rows_begin(&xyz->rows, line, error);
}

static bool read_line(XyzParser *xyz, const Line *line, Error *error)
{
    if (xyz->base.progress == FRAME_EMPTY) {
        return read_count(xyz, line, error);
    }
    if (xyz->awaits_comment) {
        xyz->awaits_comment = false;
        return read_comment(xyz, line->text, error);
    }
    if (xyz->base.progress == FRAME_WHOLE) {
        return atom_rows_ran_over(&xyz->rows, error);
    }
    return atom_rows_is_count(line->text) ? atom_rows_fell_short(&xyz->rows, error)
                                          : atom_rows_take(&xyz->rows, &xyz->base, line, error);
}

static LineFate take(FrameParser *parser, const Line *line, Error *error)
{
    XyzParser *xyz = (XyzParser *)parser;
    const bool is_comment = parser->progress == FRAME_PARTIAL && xyz->awaits_comment;
    if (!is_comment && line->text[strspn(line->text, BLANKS "\x1a")] == '\0') {
        return LINE_TAKEN;
    }
    if (parser->progress == FRAME_WHOLE && atom_rows_is_count(line->text)) {
        return LINE_OPENS_NEXT_FRAME;
    }
    return read_line(xyz, line, error) ? LINE_TAKEN : LINE_BAD;
}

FrameParser *xyz_parser_create(Error *error)
{
    XyzParser *xyz = calloc(1, sizeof *xyz);
    if (!xyz) {
        error_no_memory(error);
        return NULL;
    }
    xyz->base.take = take;
    return &xyz->base;
}
