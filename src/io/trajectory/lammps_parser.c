/* LAMMPS text dumps of the atom and custom styles, after "dump command" and "Triclinic simulation
 * boxes" in the LAMMPS manual. A frame is a run of items, of which ATOMS is the last. */
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "io/decimal.h"
#include "io/table/table_columns.h"
#include "io/trajectory/atom_rows.h"

#define ITEM_MARK "ITEM:"

typedef enum Item {
    ITEM_NONE, /* The last has had its lines. */
    ITEM_UNKNOWN,
    ITEM_UNITS, /* The rest are in the order in which they come. */
    ITEM_TIME,
    ITEM_STEP,
    ITEM_COUNT,
    ITEM_BOX,
    ITEM_ATOMS,
} Item;

/* Each is the number of values on a line. */
typedef enum BoxStyle {
    BOX_ORTHOGONAL = 2,
    BOX_TILTED = 3,
    BOX_GENERAL = 4,
} BoxStyle;

typedef struct LammpsParser {
    FrameParser base;
    Item item;
    unsigned items; /* A bit for each that this frame has had. */
    char *columns;  /* Names in place of the dump's, with blanks between; or "". */
    BoxStyle box_style;
    size_t box_lines;
    double box_values[3][BOX_GENERAL];
    AtomRows rows;
} LammpsParser;

typedef struct NamedField {
    const char *name;
    AtomFieldKind kind;
    size_t axis;
} NamedField;

static const NamedField named_fields[] = {
    {"-", ATOM_SKIPPED, 0},     {"id", ATOM_ID, 0},
    {"type", ATOM_SPECIES, 0},  {"typelabel", ATOM_SPECIES, 0},
    {"element", ATOM_NAME, 0},  {"mass", ATOM_MASS, 0},
    {"radius", ATOM_RADIUS, 0}, {"diameter", ATOM_DIAMETER, 0},
    {"vx", ATOM_VELOCITY, 0},   {"vy", ATOM_VELOCITY, 1},
    {"vz", ATOM_VELOCITY, 2},
};

typedef struct Coordinates {
    const char *names[3];
    bool scaled;
} Coordinates;

/* Where a dump has several, the first is used: wrapped ones keep the atoms in their box. */
static const Coordinates coordinates[] = {
    {{"x", "y", "z"}, false},
    {{"xs", "ys", "zs"}, true},
    {{"xu", "yu", "zu"}, false},
    {{"xsu", "ysu", "zsu"}, true},
};

static bool has_word(const char *text, const char *wanted)
{
    for (Word word; (word = word_next(&text)).length > 0;) {
        if (word_is(word, wanted)) {
            return true;
        }
    }
    return false;
}

/* The first word that a table would take for this role, as dump_modify colname may give it. */
static Word find_alias(const char *names, Role role)
{
    Word word;
    while ((word = word_next(&names)).length > 0 &&
           role_named(word.text, (size_t)word.length) != role) {
    }
    return word;
}

static Word find_word(const char *text, const char *wanted)
{
    Word word;
    while ((word = word_next(&text)).length > 0 && !word_is(word, wanted)) {
    }
    return word;
}

/* Finds the word for each axis, from one set if any is whole. Returns the axes that are scaled. */
static unsigned choose_positions(const char *names, Word chosen[3])
{
    const Coordinates *whole = coordinates;
    const Coordinates *const end = coordinates + COUNT_OF(coordinates);
    while (whole < end && !(has_word(names, whole->names[0]) && has_word(names, whole->names[1]) &&
                            has_word(names, whole->names[2]))) {
        whole++;
    }
    unsigned scaled = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        const Coordinates *set = whole < end ? whole : coordinates;
        while (set < end && (chosen[axis] = find_word(names, set->names[axis])).length == 0) {
            set++;
        }
        chosen[axis] = set < end ? chosen[axis] : find_alias(names, (Role)(ROLE_X + axis));
        scaled |= (unsigned)(set < end && set->scaled) << axis;
    }
    return scaled == 3 && chosen[2].length == 0 ? 7 : scaled;
}

static NamedField classify(Word word, const char *names, const Word positions[3])
{
    for (size_t axis = 0; axis < 3; axis++) {
        if (word.text == positions[axis].text) {
            return (NamedField){.kind = ATOM_POSITION, .axis = axis};
        }
    }
    for (size_t i = 0; i < COUNT_OF(named_fields); i++) {
        if (word_is(word, named_fields[i].name)) {
            return named_fields[i];
        }
    }
    const Role role = role_named(word.text, (size_t)word.length);
    for (size_t i = 0; role != ROLE_COUNT && i < COUNT_OF(named_fields); i++) {
        if (strcmp(role_name(role), named_fields[i].name) == 0 &&
            !has_word(names, role_name(role))) {
            return named_fields[i];
        }
    }
    return (NamedField){.kind = ATOM_EXTRA};
}

static bool read_column_names(LammpsParser *lammps, const char *names, Error *error)
{
    Word positions[3];
    const unsigned scaled = choose_positions(names, positions);
    if (!(lammps->items >> ITEM_COUNT & 1)) {
        return error_input(error, "no 'ITEM: NUMBER OF ATOMS' comes before the atoms");
    }
    if (positions[0].length == 0 || positions[1].length == 0) {
        return error_input(error,
                           "the dump has no positions: it needs the columns x y z, xs ys zs, "
                           "xu yu zu or xsu ysu zsu; --columns renames its own");
    }
    if (scaled && !lammps->base.frame->box.present) {
        return error_input(error, "scaled positions need an 'ITEM: BOX BOUNDS' before them");
    }
    if (scaled != 0 && scaled != 7 && lammps->box_style != BOX_ORTHOGONAL) {
        return error_input(error, "in a triclinic box, all three positions must be scaled or none");
    }
    lammps->rows.scaled = scaled;
    const char *rest = names;
    for (Word word; (word = word_next(&rest)).length > 0;) {
        const NamedField field = classify(word, names, positions);
        if (!atom_rows_add_field(&lammps->rows, &lammps->base, field.kind, field.axis, word,
                                 error)) {
            return false;
        }
    }
    atom_rows_await(&lammps->rows, &lammps->base);
    return true;
}

static Item item_named(const char *text)
{
    const Word word = word_next(&text);
    return word_is(word, "UNITS")      ? ITEM_UNITS
           : word_is(word, "TIME")     ? ITEM_TIME
           : word_is(word, "TIMESTEP") ? ITEM_STEP
           : word_is(word, "NUMBER")   ? ITEM_COUNT
           : word_is(word, "BOX")      ? ITEM_BOX
           : word_is(word, "ATOMS")    ? ITEM_ATOMS
                                       : ITEM_UNKNOWN;
}

static bool begin_item(LammpsParser *lammps, const char *text, Error *error)
{
    if (lammps->item > ITEM_UNITS) {
        return error_input(error, "the item before this one lacks its values");
    }
    lammps->item = item_named(text);
    word_next(&text);
    if (lammps->item == ITEM_COUNT && !has_word(text, "ATOMS")) {
        return error_input(error, "this dump does not list atoms; use dump atom or dump custom");
    }
    lammps->items |= 1U << lammps->item;
    if (lammps->item == ITEM_BOX) {
        lammps->box_lines = 0;
        lammps->box_style = has_word(text, "abc")  ? BOX_GENERAL
                            : has_word(text, "xy") ? BOX_TILTED
                                                   : BOX_ORTHOGONAL;
    }
    return lammps->item != ITEM_ATOMS ||
           read_column_names(lammps, lammps->columns[0] ? lammps->columns : text, error);
}

static bool read_numbers(const char *text, double *values, size_t count, Error *error)
{
    const char *rest = text;
    bool valid = true;
    for (size_t i = 0; i < count && valid; i++) {
        const Word word = word_next(&rest);
        valid = decimal_scan(word.text, &values[i]) == rest;
    }
    return (valid && word_next(&rest).length == 0) ||
           error_input(error, "expected %zu finite number%s, not '%.60s'", count,
                       count > 1 ? "s" : "", text);
}

/* A tilted box is given by the upright one that encloses it, and its three tilts. */
static SimulationBox box_from(double values[3][BOX_GENERAL], BoxStyle style)
{
    SimulationBox box = {.present = true};
    if (style == BOX_GENERAL) {
        for (size_t i = 0; i < 3; i++) {
            memcpy(box.edges[i], values[i], sizeof box.edges[i]);
            box.origin[i] = values[i][3];
        }
        return box;
    }
    const double xy = style == BOX_TILTED ? values[0][2] : 0.0;
    const double xz = style == BOX_TILTED ? values[1][2] : 0.0;
    const double yz = style == BOX_TILTED ? values[2][2] : 0.0;
    const double below[3] = {min_double(xy, 0.0) + min_double(xz, 0.0), min_double(yz, 0.0), 0.0};
    const double above[3] = {max_double(xy, 0.0) + max_double(xz, 0.0), max_double(yz, 0.0), 0.0};
    for (size_t i = 0; i < 3; i++) {
        box.origin[i] = values[i][0] - below[i];
        box.edges[i][i] = values[i][1] - above[i] - box.origin[i];
    }
    box.edges[1][0] = xy;
    box.edges[2][0] = xz;
    box.edges[2][1] = yz;
    return box;
}

static bool read_box_line(LammpsParser *lammps, const char *text, Error *error)
{
    if (!read_numbers(text, lammps->box_values[lammps->box_lines], lammps->box_style, error)) {
        return false;
    }
    if (++lammps->box_lines == 3) {
        lammps->base.frame->box = box_from(lammps->box_values, lammps->box_style);
        lammps->item = ITEM_NONE;
    }
    return true;
}

/* The time, where a dump has it, counts for more than the step. */
static bool read_time(LammpsParser *lammps, const char *text, Error *error)
{
    RecordedFrame *frame = lammps->base.frame;
    double value;
    if (!read_numbers(text, &value, 1, error)) {
        return false;
    }
    if (lammps->item == ITEM_TIME || !frame->has_time) {
        frame->time = value;
    }
    frame->has_time = true;
    lammps->item = ITEM_NONE;
    return true;
}

static bool read_value(LammpsParser *lammps, const Line *line, Error *error)
{
    switch (lammps->item) {
    case ITEM_NONE:
        return error_input(
            error, "expected a line of a LAMMPS dump that begins 'ITEM:', not '%.60s'", line->text);
    case ITEM_UNKNOWN:
    case ITEM_UNITS:
        break;
    case ITEM_TIME:
    case ITEM_STEP:
        return read_time(lammps, line->text, error);
    case ITEM_COUNT:
        lammps->item = ITEM_NONE;
        return atom_rows_begin(&lammps->rows, line, error);
    case ITEM_BOX:
        return read_box_line(lammps, line->text, error);
    case ITEM_ATOMS:
        return lammps->base.progress == FRAME_WHOLE
                   ? atom_rows_ran_over(&lammps->rows, error)
                   : atom_rows_take(&lammps->rows, &lammps->base, line, error);
    }
    return true;
}

/* What follows the mark of an item, or NULL. A restarted job's first item is joined to whatever was
 * written last, so a line that ends with a capital is searched for the last mark. */
static const char *find_item(const Line *line, const char *start)
{
    const char last = line->text[line->length - 1];
    const char *item = NULL;
    for (const char *mark = start; (*start == ITEM_MARK[0] || (last >= 'E' && last <= 'S')) &&
                                   (mark = strstr(mark, ITEM_MARK));) {
        item = mark += strlen(ITEM_MARK);
    }
    return item;
}

static LineFate take(FrameParser *parser, const Line *line, Error *error)
{
    LammpsParser *lammps = (LammpsParser *)parser;
    const char *text = line->text;
    while (*text == ' ' || *text == '\t') {
        text++;
    }
    if (*text == '\0') {
        return LINE_TAKEN;
    }
    if (parser->progress == FRAME_EMPTY) {
        parser->progress = FRAME_PARTIAL;
        lammps->item = ITEM_NONE;
        lammps->items = 0;
    }
    const char *item = find_item(line, text);
    if (!item) {
        return read_value(lammps, line, error) ? LINE_TAKEN : LINE_BAD;
    }
    if (parser->progress == FRAME_WHOLE) {
        return LINE_OPENS_NEXT_FRAME;
    }
    const Item named = item_named(item);
    if (lammps->item == ITEM_ATOMS || (named != ITEM_UNKNOWN && lammps->items >> named & 1) ||
        (lammps->items && item != text + strlen(ITEM_MARK))) {
        return atom_rows_cut(parser, line);
    }
    return begin_item(lammps, item, error) ? LINE_TAKEN : LINE_BAD;
}

bool lammps_is_first_line(const char *text)
{
    text += strspn(text, " \t\r\n\xEF\xBB\xBF");
    return strncmp(text, "ITEM: TIME", strlen("ITEM: TIME")) == 0 ||
           strncmp(text, "ITEM: UNITS", strlen("ITEM: UNITS")) == 0;
}

static void release(FrameParser *parser)
{
    free(((LammpsParser *)parser)->columns);
}

FrameParser *lammps_parser_create(const char *columns, Error *error)
{
    LammpsParser *lammps = calloc(1, sizeof *lammps);
    if (!lammps || !(lammps->columns = strdup(columns))) {
        free(lammps);
        error_no_memory(error);
        return NULL;
    }
    for (char *comma = lammps->columns; (comma = strchr(comma, ','));) {
        *comma = ' ';
    }
    lammps->base.release = release;
    lammps->base.take = take;
    lammps->base.ends_every_line = true;
    return &lammps->base;
}
