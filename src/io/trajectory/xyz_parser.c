/* XYZ, and extended XYZ after the specification in libAtoms/extxyz. A frame is a count, a comment
 * and a row for each atom. An extended file's comment holds key=value pairs. Tinker's layout
 * has a title after the count and no comment, and numbers its rows. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/portable_math.h"
#include "base/scalar.h"
#include "io/decimal.h"
#include "io/trajectory/atom_names.h"
#include "io/trajectory/atom_rows.h"

#define BLANKS " \t"
#define PLAIN_PROPERTIES "species:S:1:pos:R:3"
#define TINKER_PROPERTIES "id:I:1:element:S:1:pos:R:3:type:I:1"
#define DIGITS "0123456789"

enum {
    COLUMN_NAME_BYTES = 80
};

typedef struct XyzParser {
    FrameParser base;
    bool awaits_comment;
    bool titled;       /* The count has words after it. */
    bool judged_names; /* The first frame with atoms has shown */
    bool has_types;    /* whether their names are a force field's. */
    double cell[6];    /* Tinker's lengths and angles, if the comment is six numbers; else zeros. */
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
    if (*start == '"' || *start == '\'') {
        while (*end && *end != *start) {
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
        if (count == most || !(next = decimal_scan(next, &numbers[count])) ||
            (next < end && !strchr(BLANKS ",]", *next))) {
            return 0;
        }
    }
    return count;
}

/* "lattice = 5.43 A" and "lattice='fcc'" are prose. A cell is several numbers, or is enclosed. */
static bool is_meant_as_cell(Word value)
{
    const char *after = value.text + value.length;
    double number;
    return strchr("\"'[{", value.text[-1])
               ? strcspn(value.text, DIGITS) < (size_t)value.length
               : decimal_scan(after + strspn(after, BLANKS ","), &number) != NULL;
}

static bool read_box(const char *comment, bool extended, SimulationBox *box, Error *error)
{
    const Word lattice = find_value(comment, "Lattice");
    const Word origin = find_value(comment, "Origin");
    double numbers[9];
    if (!lattice.text || !(extended || is_meant_as_cell(lattice))) {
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
    static const char *const marks[] = {"Time: ", "Timestep: ", "Step: "}; /* As in dump xyz. */
    for (size_t i = 0; i < COUNT_OF(keys) && !frame->has_time; i++) {
        const Word value = find_value(comment, keys[i]);
        const char *mark = strstr(comment, marks[i]);
        frame->has_time = (value.text && read_array(value, &frame->time, 1) == 1) ||
                          (mark && decimal_scan(mark + strlen(marks[i]), &frame->time));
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

/* How many of the next `most` words are numbers, without a gap. */
static size_t count_numbers(const char *text, size_t most)
{
    size_t count = 0;
    double number;
    for (Word word; count < most && (word = word_next(&text)).length > 0 &&
                    decimal_scan(word.text, &number) == text;) {
        count++;
    }
    return count;
}

static size_t count_words(const char *text)
{
    size_t count = 0;
    while (word_next(&text).length > 0) {
        count++;
    }
    return count;
}

/* An element or a type, and a position. */
static bool is_plain_row(const char *text)
{
    const Word first = word_next(&text);
    return !memchr(first.text, '.', (size_t)first.length) && count_numbers(text, 3) == 3;
}

/* A number, a name, a position and a type. */
static bool is_tinker_row(const char *text)
{
    const Word first = word_next(&text);
    return first.length > 0 && first.text + strspn(first.text, DIGITS) == text &&
           count_numbers(text, 1) == 0 && word_next(&text).length > 0 &&
           count_numbers(text, 4) == 4;
}

/* The first edge lies along x, and the second in the plane of x and y. */
static SimulationBox box_of_cell(const double cell[6])
{
    double cosines[3];
    for (size_t i = 0; i < 3; i++) {
        cosines[i] =
            cell[3 + i] == 90.0 ? 0.0 : portable_cos(fmod(cell[3 + i], 360.0) * PI / 180.0);
    }
    const double sine = sqrt(1.0 - cosines[2] * cosines[2]);
    const double lean = (cosines[0] - cosines[1] * cosines[2]) / sine;
    const double height = sqrt(1.0 - cosines[1] * cosines[1] - lean * lean);
    const SimulationBox box = {true,
                               {0.0},
                               {{cell[0]},
                                {cell[1] * cosines[2], cell[1] * sine},
                                {cell[2] * cosines[1], cell[2] * lean, cell[2] * height}}};
    return height > 0.0 ? box : (SimulationBox){0};
}

/* Only the first row shows that a frame is Tinker's, whose box is centred on the origin. */
static bool begin_tinker(XyzParser *xyz, Error *error)
{
    SimulationBox *box = &xyz->base.frame->box;
    *box = box_of_cell(xyz->cell);
    for (size_t i = 0; i < 3; i++) {
        box->origin[i] = -(box->edges[0][i] + box->edges[1][i] + box->edges[2][i]) / 2.0;
    }
    xyz->rows.width = xyz->rows.kinds = 0;
    return read_properties(xyz, (Word){TINKER_PROPERTIES, (int)strlen(TINKER_PROPERTIES)}, error);
}

static bool read_comment(XyzParser *xyz, const Line *line, Error *error)
{
    const char *comment = line->text;
    Word properties = find_value(comment, "Properties");
    xyz->rows.ragged = !properties.text || !memchr(properties.text, ':', (size_t)properties.length);
    if (xyz->rows.ragged) {
        properties = (Word){PLAIN_PROPERTIES, (int)strlen(PLAIN_PROPERTIES)};
    }
    if (read_array((Word){comment, (int)line->length}, xyz->cell, 6) != 6) {
        memset(xyz->cell, 0, sizeof xyz->cell);
    }
    if (!read_properties(xyz, properties, error) ||
        !read_box(comment, !xyz->rows.ragged, &xyz->base.frame->box, error)) {
        return false;
    }
    read_time(comment, xyz->base.frame);
    atom_rows_await(&xyz->rows, &xyz->base);
    return true;
}

/* A count may have a title after it, if the first did. */
static bool is_count(const XyzParser *xyz, const char *text, bool may_be_titled)
{
    const char *rest = text;
    if (atom_rows_is_count(text)) {
        return true;
    }
    const Word first = may_be_titled || xyz->titled ? word_next(&rest) : (Word){0};
    return first.length > 0 && first.text + strspn(first.text, DIGITS) == rest &&
           count_numbers(rest, 1) == 0 && !is_tinker_row(text);
}

static bool read_count(XyzParser *xyz, const Line *line, Error *error)
{
    xyz->base.progress = FRAME_PARTIAL;
    xyz->awaits_comment = true;
    xyz->titled |= !atom_rows_is_count(line->text);
    return atom_rows_begin(&xyz->rows, line, error);
}

/* What is neither a count nor an atom is passed over: ORCA's ">", or the trailer of QM9. */
static LineFate take_between_frames(XyzParser *xyz, const Line *line, Error *error)
{
    const bool opens_file = xyz->rows.count_line == 0;
    if (is_count(xyz, line->text, opens_file)) {
        return xyz->base.progress == FRAME_WHOLE ? LINE_OPENS_NEXT_FRAME
               : read_count(xyz, line, error)    ? LINE_TAKEN
                                                 : LINE_BAD;
    }
    if (opens_file) {
        error_input(error,
                    "an XYZ file begins with the number of atoms, not '%.60s'; for bare points, "
                    "use --input-format table --columns x,y,z",
                    line->text);
        return LINE_BAD;
    }
    const bool is_atom = is_plain_row(line->text) || is_tinker_row(line->text) ||
                         (!xyz->rows.ragged && count_words(line->text) == xyz->rows.width);
    return !is_atom || atom_rows_ran_over(&xyz->rows, error) ? LINE_TAKEN : LINE_BAD;
}

static LineFate take_row(XyzParser *xyz, const Line *line, Error *error)
{
    AtomRows *rows = &xyz->rows;
    if (rows->read == 0 && rows->ragged && is_tinker_row(line->text) && !begin_tinker(xyz, error)) {
        return LINE_BAD;
    }
    return atom_rows_take(rows, &xyz->base, line, error) ? LINE_TAKEN : LINE_BAD;
}

static LineFate take(FrameParser *parser, const Line *line, Error *error)
{
    XyzParser *xyz = (XyzParser *)parser;
    if (parser->progress == FRAME_PARTIAL && xyz->awaits_comment) {
        xyz->awaits_comment = false;
        if (!read_comment(xyz, line, error)) {
            return LINE_BAD;
        }
        const bool is_row =
            xyz->rows.count > 0 && strtol(line->text, NULL, 10) == 1 && is_tinker_row(line->text);
        return is_row ? take_row(xyz, line, error) : LINE_TAKEN;
    }
    if (line->text[strspn(line->text, BLANKS "\x1a")] == '\0') {
        return LINE_TAKEN;
    }
    if (parser->progress != FRAME_PARTIAL) {
        return take_between_frames(xyz, line, error);
    }
    return is_count(xyz, line->text, false) ? atom_rows_cut(parser, line)
                                            : take_row(xyz, line, error);
}

static bool finish(FrameParser *parser, Error *error)
{
    XyzParser *xyz = (XyzParser *)parser;
    TableBodyList *atoms = &parser->frame->bodies;
    if (!xyz->judged_names && atoms->count > 0) {
        xyz->judged_names = true;
        xyz->has_types = atom_names_are_types(atoms);
    }
    return atom_names_resolve(atoms, xyz->has_types, &parser->names, error);
}

FrameParser *xyz_parser_create(Error *error)
{
    XyzParser *xyz = calloc(1, sizeof *xyz);
    if (!xyz) {
        error_no_memory(error);
        return NULL;
    }
    xyz->base.take = take;
    xyz->base.finish = finish;
    return &xyz->base;
}
