/* XYZ, and extended XYZ after the specification in libAtoms/extxyz. A frame is a count, a comment
 * and a row for each atom. An extended file's comment holds key=value pairs. Tinker's layout
 * has a title after the count and no comment, and numbers its rows. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "io/decimal.h"
#include "io/trajectory/atom_names.h"
#include "io/trajectory/atom_rows.h"
#include "io/trajectory/elements.h"

#define BLANKS " \t"
#define PLAIN_PROPERTIES "species:S:1:pos:R:3"
#define TINKER_PROPERTIES "id:I:1:element:S:1:pos:R:3:type:I:1"
#define DIGITS "0123456789"

enum {
    COLUMN_NAME_BYTES = 80,
    COMMENT_START_BYTES = 8,
};

typedef struct XyzReader {
    Reader base;
    bool counted;      /* This frame's count was joined to the last line of the one before. */
    bool titled;       /* The count has words after it. */
    bool judged_names; /* The first frame with atoms has shown */
    bool has_types;    /* whether their names are a force field's. */
    bool has_positions;
    double cell[6]; /* Tinker's lengths and angles, if the comment is six numbers; else zeros. */
    char comment_start[COMMENT_START_BYTES + 1]; /* Up to its first digit; "0" if that is first. */
    AtomRows rows;
} XyzReader;

/* Those of a position or a velocity are three columns wide. */
static const AtomField known_properties[] = {
    {ATOM_SPECIES, COLUMN_GROUP, "species"}, {ATOM_NAME, COLUMN_NAME, "element"},
    {ATOM_SPECIES, COLUMN_GROUP, "type"},    {ATOM_ATOMIC_NUMBER, COLUMN_GROUP, "Z"},
    {ATOM_WHOLE, COLUMN_ID, "id"},           {ATOM_NUMBER, COLUMN_X, "pos"},
    {ATOM_NUMBER, COLUMN_X, "positions"},    {ATOM_NUMBER, COLUMN_VX, "velo"},
    {ATOM_NUMBER, COLUMN_VX, "vel"},         {ATOM_NUMBER, COLUMN_VX, "velocities"},
    {ATOM_MOMENTUM, COLUMN_VX, "momenta"},   {ATOM_NUMBER, COLUMN_MASS, "mass"},
    {ATOM_NUMBER, COLUMN_MASS, "masses"},    {ATOM_NUMBER, COLUMN_RADIUS, "radius"},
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

/* As in pbc="T T F" or pbc=[True, True, False]. Without it a cell repeats. */
static void read_walls(const char *comment, SimulationBox *box)
{
    const Word pbc = find_value(comment, "pbc");
    size_t edge = 0;
    for (int i = 0; i < pbc.length && edge < 3; i++) {
        if (strchr("TtFf01", pbc.text[i])) {
            box->walled[edge++] = strchr("Ff0", pbc.text[i]) != NULL;
        }
    }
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
    read_walls(comment, box);
    /* The key may as well be a note of where the data came from. */
    if (origin.text && read_array(origin, numbers, 3) == 3) {
        memcpy(box->origin, numbers, sizeof box->origin);
    }
    return true;
}

static void read_time(const char *comment, DataFrame *frame)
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

static AtomField classify(const DataFrame *frame, Word name, Word type, size_t width)
{
    for (size_t i = 0; i < COUNT_OF(known_properties); i++) {
        const AtomField *known = &known_properties[i];
        const bool may_be_text = known->kind == ATOM_SPECIES || known->kind == ATOM_NAME;
        if (word_is(name, known->name) && width == (known->column <= COLUMN_VX ? 3 : 1) &&
            !(known->column == COLUMN_VX && frame->columns[COLUMN_VX].values) &&
            (may_be_text || !word_is(type, "S"))) {
            return *known;
        }
    }
    return word_is(type, "S") ? (AtomField){.kind = ATOM_SKIPPED, .column = COLUMN_NAME}
                              : (AtomField){.kind = word_is(type, "L") ? ATOM_SWITCH : ATOM_NUMBER,
                                            .column = STANDARD_COLUMNS};
}

/* The columns of forces:R:3 are forces_x, forces_y and forces_z; other arrays' are numbered. */
static bool add_property(XyzReader *xyz, DataFrame *frame, Word name, Word type, size_t width,
                         Error *error)
{
    AtomField field = classify(frame, name, type, width);
    const int length = min_int(name.length, COLUMN_NAME_BYTES / 2);
    xyz->has_positions |= field.column == COLUMN_X;
    for (size_t i = 0; i < width; i++, field.column += field.column < COLUMN_VZ) {
        char text[COLUMN_NAME_BYTES];
        const int written =
            field.column <= COLUMN_Z ? snprintf(text, sizeof text, "%c", "xyz"[i])
            : width == 3 ? snprintf(text, sizeof text, "%.*s_%c", length, name.text, "xyz"[i])
                         : snprintf(text, sizeof text, "%.*s_%zu", length, name.text, i + 1);
        if (!atom_rows_add_field(&xyz->rows, &xyz->base, frame, field,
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

static bool read_properties(XyzReader *xyz, DataFrame *frame, Word list, Error *error)
{
    xyz->rows.width = 0;
    xyz->has_positions = xyz->rows.has_momenta = false;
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
        if (!add_property(xyz, frame, name, type, (size_t)width, error)) {
            return false;
        }
    }
    return xyz->has_positions || error_input(error, "Properties has no pos:R:3");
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

/* Only the first row shows that a frame is Tinker's, whose box is centred on the origin. */
static bool begin_tinker(XyzReader *xyz, DataFrame *frame, Error *error)
{
    SimulationBox *box = &frame->box;
    *box = box_of_cell(xyz->cell);
    for (size_t i = 0; i < 3; i++) {
        box->origin[i] = -(box->edges[0][i] + box->edges[1][i] + box->edges[2][i]) / 2.0;
    }
    return read_properties(xyz, frame, (Word){TINKER_PROPERTIES, (int)strlen(TINKER_PROPERTIES)},
                           error);
}

static bool read_comment(XyzReader *xyz, DataFrame *frame, const Line *line, Error *error)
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
    const size_t length = strcspn(comment, DIGITS "-");
    snprintf(xyz->comment_start, sizeof xyz->comment_start, "%.*s", length > 0 ? (int)length : 1,
             length > 0 || !comment[0] ? comment : "0");
    read_time(comment, frame);
    return read_properties(xyz, frame, properties, error) &&
           read_box(comment, !xyz->rows.ragged, &frame->box, error);
}

/* A count may have a title after it, if the first did. */
static bool is_count(const XyzReader *xyz, const char *text, bool may_be_titled)
{
    const char *rest = text;
    if (atom_rows_is_count(text)) {
        return true;
    }
    const Word first = may_be_titled || xyz->titled ? word_next(&rest) : (Word){0};
    return first.length > 0 && first.text + strspn(first.text, DIGITS) == rest &&
           count_numbers(rest, 1) == 0 && !is_tinker_row(text);
}

static bool is_atom(const AtomRows *rows, const char *text)
{
    return is_plain_row(text) || is_tinker_row(text) ||
           (!rows->ragged && word_count(text) == rows->width);
}

/* What is neither a count nor an atom is passed over: ORCA's ">", or the trailer of QM9. */
static bool read_count(XyzReader *xyz, Error *error)
{
    const bool opens_file = xyz->rows.count_line == 0;
    for (Line line; line_reader_next_filled(xyz->base.input, &line, error) == READ_OK;) {
        if (is_count(xyz, line.text, opens_file)) {
            xyz->titled |= !atom_rows_is_count(line.text);
            return atom_rows_begin(&xyz->rows, &line, error);
        }
        if (opens_file) {
            return error_input(error,
                               "an XYZ file begins with the number of atoms, not '%.60s'; for bare "
                               "points, use --input-format table --columns x,y,z",
                               line.text);
        }
        if (is_atom(&xyz->rows, line.text)) {
            return atom_rows_ran_over(&xyz->rows, error);
        }
    }
    return false;
}

/* A job that is restarted joins its count to the row that was cut. So this is one if it ends with
 * the count, and the next line begins as this frame's comment did. */
static bool is_cut_row(XyzReader *xyz, const Line *row, Word count)
{
    const size_t digits = (size_t)count.length;
    if (row->length <= digits ||
        memcmp(row->text + row->length - digits, count.text, digits) != 0) {
        return false;
    }
    const bool may_end = xyz->rows.read + 1 == xyz->rows.count;
    const bool blank = xyz->comment_start[0] == '\0';
    Line next;
    Error later;
    LineReader *input = xyz->base.input;
    if (may_end && !blank ? !line_reader_look_ahead(input, &next)
                          : (may_end && is_atom(&xyz->rows, row->text)) ||
                                line_reader_next(input, &next, &later) != READ_OK) {
        return false;
    }
    input->repeats = true;
    return blank ? next.length == 0
                 : strncmp(next.text, xyz->comment_start, strlen(xyz->comment_start)) == 0 &&
                       !is_atom(&xyz->rows, next.text) && !is_count(xyz, next.text, false);
}

/* Tinker lists each bond at both its ends. */
static bool read_bonds(DataFrame *frame, const char *partners, size_t count, Error *error)
{
    for (Word word; (word = word_next(&partners)).length > 0;) {
        const unsigned long partner = strtoul(word.text, NULL, 10);
        if (partner > frame->count && partner <= count &&
            !LIST_APPEND(&frame->bonds,
                         (RowPair){{(uint32_t)frame->count - 1, (uint32_t)partner - 1}})) {
            return error_no_memory(error);
        }
    }
    return true;
}

static bool read_rows(XyzReader *xyz, DataFrame *frame, Error *error)
{
    Reader *reader = &xyz->base;
    AtomRows *rows = &xyz->rows;
    char digits[sizeof "18446744073709551615"];
    const Word count = {digits, snprintf(digits, sizeof digits, "%zu", rows->count)};
    bool is_tinker = false;
    for (rows->read = 0; rows->read < rows->count; rows->read++) {
        Line line;
        if (line_reader_next_filled(reader->input, &line, error) != READ_OK) {
            return false;
        }
        if (is_count(xyz, line.text, false)) {
            return atom_rows_restart(reader);
        }
        if (rows->read == 0 && rows->ragged && (is_tinker = is_tinker_row(line.text)) &&
            !begin_tinker(xyz, frame, error)) {
            return false;
        }
        const char *rest =
            reader->skimming ? "" : atom_rows_read(rows, reader, frame, &line, error);
        const bool read = rest && (!is_tinker || read_bonds(frame, rest, rows->count, error));
        if (!is_tinker && (xyz->counted = is_cut_row(xyz, &line, count))) {
            return atom_rows_restart(reader);
        }
        if (!read) {
            reader->fault_line = line.number;
            return false;
        }
    }
    return true;
}

/* X is ASE's ghost atom. */
static bool turn_momenta_to_velocities(XyzReader *xyz, DataFrame *frame, Error *error)
{
    Column *of = frame->columns;
    const bool has_masses = of[COLUMN_MASS].values != NULL;
    if (!has_masses && !data_frame_use(frame, COLUMN_MASS, error)) {
        return false;
    }
    for (size_t row = 0; row < frame->count; row++) {
        const char *name = data_frame_name(frame, row);
        const Element *element =
            has_masses || strcmp(name, "X") == 0 ? elements : element_named(name);
        if (!element) {
            xyz->base.fault_line = xyz->rows.count_line + 2 + row;
            return error_input(error, "momenta need masses, and '%.60s' is no element", name);
        }
        of[COLUMN_MASS].values[row] = has_masses ? of[COLUMN_MASS].values[row] : element->weight;
        for (size_t column = COLUMN_VX; column <= COLUMN_VZ; column++) {
            of[column].values[row] /= of[COLUMN_MASS].values[row];
        }
    }
    return true;
}

static bool read_frame(Reader *reader, DataFrame *frame, Error *error)
{
    XyzReader *xyz = (XyzReader *)reader;
    Line line;
    reader->begun = xyz->counted || read_count(xyz, error);
    xyz->counted = false;
    if (!reader->begun || line_reader_next(reader->input, &line, error) != READ_OK ||
        !read_comment(xyz, frame, &line, error)) {
        return false;
    }
    if (xyz->rows.count > 0 && strtol(line.text, NULL, 10) == 1 && is_tinker_row(line.text)) {
        reader->input->repeats = true;
    }
    if (!read_rows(xyz, frame, error)) {
        return false;
    }
    if (!xyz->judged_names && frame->count > 0) {
        xyz->judged_names = true;
        xyz->has_types = atom_names_are_types(frame);
    }
    return (!xyz->has_types || atom_names_resolve(frame, reader->strings, error)) &&
           (!xyz->rows.has_momenta || turn_momenta_to_velocities(xyz, frame, error)) &&
           (!line_reader_look_ahead(reader->input, &line) || is_count(xyz, line.text, false) ||
            !is_atom(&xyz->rows, line.text) || atom_rows_ran_over(&xyz->rows, error));
}

static void seek(Reader *reader, InputMark mark)
{
    ((XyzReader *)reader)->counted = false;
    reader_seek_input(reader, mark);
}

const ReaderType xyz_reader = {.size = sizeof(XyzReader),
                               .extensions = ".xyz .extxyz .allxyz .txyz .arc ",
                               .read_frame = read_frame,
                               .seek = seek};
