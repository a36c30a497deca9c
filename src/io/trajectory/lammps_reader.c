/* LAMMPS text dumps of the atom and custom styles, after "dump command" and "Triclinic simulation
 * boxes" in the LAMMPS manual. A frame is a run of items, of which ATOMS is the last. */
#include <stdio.h>
#include <string.h>

#include "base/scalar.h"
#include "io/decimal.h"
#include "io/table/table_columns.h"
#include "io/trajectory/atom_rows.h"

#define ITEM_MARK "ITEM:"

typedef enum Item {
    ITEM_UNKNOWN,
    ITEM_UNITS,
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

typedef struct LammpsReader {
    Reader base;
    BoxStyle box_style;
    unsigned scaled; /* A bit for each axis whose positions are in shares of the box's edge. */
    AtomRows rows;
} LammpsReader;

static const AtomField named_fields[] = {
    {ATOM_SKIPPED, 0, "-"},
    {ATOM_WHOLE, COLUMN_ID, "id"},
    {ATOM_SPECIES, COLUMN_GROUP, "type"},
    {ATOM_SPECIES, COLUMN_GROUP, "typelabel"},
    {ATOM_NAME, COLUMN_NAME, "element"},
    {ATOM_NUMBER, COLUMN_MASS, "mass"},
    {ATOM_NUMBER, COLUMN_RADIUS, "radius"},
    {ATOM_DIAMETER, COLUMN_RADIUS, "diameter"},
    {ATOM_NUMBER, COLUMN_VX, "vx"},
    {ATOM_NUMBER, COLUMN_VY, "vy"},
    {ATOM_NUMBER, COLUMN_VZ, "vz"},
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

/* With no `wanted`, the first word that a table would take for the role: dump_modify colname may
 * give any. */
static Word find_word(const char *text, const char *wanted, Role role)
{
    Word word;
    while ((word = word_next(&text)).length > 0 &&
           !(wanted ? word_is(word, wanted) : role_named(word.text, (size_t)word.length) == role)) {
    }
    return word;
}

static bool has_word(const char *text, const char *wanted)
{
    return find_word(text, wanted, ROLE_COUNT).length > 0;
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
        while (set < end &&
               (chosen[axis] = find_word(names, set->names[axis], ROLE_COUNT)).length == 0) {
            set++;
        }
        chosen[axis] = set < end ? chosen[axis] : find_word(names, NULL, (Role)(ROLE_X + axis));
        scaled |= (unsigned)(set < end && set->scaled) << axis;
    }
    return scaled == 3 && chosen[2].length == 0 ? 7 : scaled;
}

static AtomField classify(Word word, const char *names, const Word positions[3])
{
    for (size_t axis = 0; axis < 3; axis++) {
        if (word.text == positions[axis].text) {
            return (AtomField){.kind = ATOM_NUMBER, .column = COLUMN_X + axis};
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
    return (AtomField){.kind = ATOM_NUMBER, .column = STANDARD_COLUMNS};
}

static bool read_column_names(LammpsReader *lammps, DataFrame *frame, const char *names,
                              Error *error)
{
    char listed[MAX_LINE_BYTES / 16];
    snprintf(listed, sizeof listed, "%s", lammps->base.columns);
    for (char *comma = listed; (comma = strchr(comma, ','));) {
        *comma = ' ';
    }
    names = listed[0] ? listed : names;
    Word positions[3];
    const unsigned scaled = choose_positions(names, positions);
    if (positions[0].length == 0 || positions[1].length == 0) {
        return error_input(error,
                           "the dump has no positions: it needs the columns x y z, xs ys zs, "
                           "xu yu zu or xsu ysu zsu; --columns renames its own");
    }
    if (scaled && !frame->box.present) {
        return error_input(error, "scaled positions need an 'ITEM: BOX BOUNDS' before them");
    }
    if (scaled != 0 && scaled != 7 && lammps->box_style != BOX_ORTHOGONAL) {
        return error_input(error, "in a triclinic box, all three positions must be scaled or none");
    }
    lammps->scaled = scaled;
    frame->box.unwrapped = word_is(positions[0], "xu") || word_is(positions[0], "xsu");
    const char *rest = names;
    for (Word word; (word = word_next(&rest)).length > 0;) {
        if (!atom_rows_add_field(&lammps->rows, &lammps->base, frame,
                                 classify(word, names, positions), word, error)) {
            return false;
        }
    }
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

/* What follows the mark of an item, or NULL. A restarted job's first item is joined to whatever was
 * written last, so a line that ends with a capital is searched too, for its last mark. */
static inline const char *find_item(const Line *line)
{
    const char last = line->text[line->length - 1];
    const bool may_be =
        (last >= 'E' && last <= 'S') || line->text[0] == ITEM_MARK[0] ||
        (line->text[0] <= ' ' && line->text[strspn(line->text, " \t")] == ITEM_MARK[0]);
    const char *item = NULL;
    for (const char *mark = line->text; may_be && (mark = strstr(mark, ITEM_MARK));) {
        item = mark += strlen(ITEM_MARK);
    }
    return item;
}

static inline bool next_value(Reader *reader, Line *line, Error *error)
{
    return line_reader_next_filled(reader->input, line, error) == READ_OK &&
           (!find_item(line) || atom_rows_restart(reader));
}

static bool read_box(LammpsReader *lammps, DataFrame *frame, const char *words, Error *error)
{
    double values[3][BOX_GENERAL] = {0};
    lammps->box_style = has_word(words, "abc")  ? BOX_GENERAL
                        : has_word(words, "xy") ? BOX_TILTED
                                                : BOX_ORTHOGONAL;
    for (size_t i = 0; i < 3; i++) {
        Line line;
        if (!next_value(&lammps->base, &line, error) ||
            !read_numbers(line.text, values[i], lammps->box_style, error)) {
            return false;
        }
    }
    frame->box = box_from(values, lammps->box_style);
    /* Each edge has a letter for either end: p is periodic, and f, s and m are not. */
    size_t edge = 0;
    for (Word word; edge < 3 && (word = word_next(&words)).length > 0;) {
        if (word.length == 2 && strspn(word.text, "pfsm") == 2) {
            frame->box.walled[edge++] = word.text[0] != 'p';
        }
    }
    return true;
}

/* The time, where a dump has it, counts for more than the step. */
static bool read_item(LammpsReader *lammps, DataFrame *frame, Item item, const char *words,
                      Error *error)
{
    Line line;
    double time = 0.0;
    if (item == ITEM_COUNT && !has_word(words, "ATOMS")) {
        return error_input(error, "this dump does not list atoms; use dump atom or dump custom");
    }
    if (item == ITEM_COUNT) {
        return next_value(&lammps->base, &line, error) &&
               atom_rows_begin(&lammps->rows, &line, error);
    }
    if (item == ITEM_TIME || item == ITEM_STEP) {
        if (!next_value(&lammps->base, &line, error) || !read_numbers(line.text, &time, 1, error)) {
            return false;
        }
        frame->time = item == ITEM_TIME || !frame->has_time ? time : frame->time;
        frame->has_time = true;
    }
    return item != ITEM_BOX || read_box(lammps, frame, words, error);
}

static bool read_header(LammpsReader *lammps, DataFrame *frame, Error *error)
{
    Reader *reader = &lammps->base;
    Item item = ITEM_ATOMS;
    unsigned items = 0;
    for (Line line; line_reader_next_filled(reader->input, &line, error) == READ_OK;) {
        reader->begun = true;
        const char *words = find_item(&line);
        if (!words && item > ITEM_UNITS) {
            return error_input(error,
                               "expected a line of a LAMMPS dump that begins 'ITEM:', not '%.60s'",
                               line.text);
        }
        if (!words) {
            continue;
        }
        item = item_named(words);
        const bool is_joined = words != line.text + strspn(line.text, " \t") + strlen(ITEM_MARK);
        if (items && (is_joined || (item != ITEM_UNKNOWN && items >> item & 1))) {
            return atom_rows_restart(reader);
        }
        items |= 1U << item;
        word_next(&words);
        if (item == ITEM_ATOMS) {
            return items >> ITEM_COUNT & 1
                       ? read_column_names(lammps, frame, words, error)
                       : error_input(error, "no 'ITEM: NUMBER OF ATOMS' comes before the atoms");
        }
        if (!read_item(lammps, frame, item, words, error)) {
            return false;
        }
    }
    return false;
}

/* Unless the box is upright, every axis is scaled. */
static bool unscale(DataFrame *frame, unsigned scaled, Error *error)
{
    const SimulationBox *box = &frame->box;
    double *of[3] = {frame->columns[COLUMN_X].values, frame->columns[COLUMN_Y].values,
                     frame->columns[COLUMN_Z].values};
    const size_t row = frame->count - 1;
    const double a = of[0][row];
    const double b = of[1][row];
    const double c = of[2][row];
    for (size_t axis = 0; axis < 3; axis++) {
        if (scaled >> axis & 1) {
            of[axis][row] = box->origin[axis] + a * box->edges[0][axis] + b * box->edges[1][axis] +
                            c * box->edges[2][axis];
        }
    }
    return (isfinite(of[0][row]) && isfinite(of[1][row]) && isfinite(of[2][row])) ||
           error_input(error, "the position works out too large");
}

static bool read_frame(Reader *reader, DataFrame *frame, Error *error)
{
    LammpsReader *lammps = (LammpsReader *)reader;
    AtomRows *rows = &lammps->rows;
    Line line;
    if (!read_header(lammps, frame, error)) {
        return false;
    }
    for (; rows->read < rows->count; rows->read++) {
        if (reader->skimming) {
            rows->read += line_reader_skip(reader->input, rows->count - rows->read, ':');
        }
        if (!next_value(reader, &line, error) ||
            (!reader->skimming && (!atom_rows_read(rows, reader, frame, &line, error) ||
                                   (lammps->scaled && !unscale(frame, lammps->scaled, error))))) {
            return false;
        }
    }
    return !line_reader_look_ahead(reader->input, &line) || find_item(&line) ||
           (line.unended && word_count(line.text) == 1) || atom_rows_ran_over(rows, error);
}

/* Dumps go by all sorts of names, such as dump.melt, and their first words are unmistakable. */
static bool probe(const char *head, size_t length)
{
    (void)length;
    head += strspn(head, " \t\r\n\xEF\xBB\xBF");
    return strncmp(head, "ITEM: TIME", strlen("ITEM: TIME")) == 0 ||
           strncmp(head, "ITEM: UNITS", strlen("ITEM: UNITS")) == 0;
}

const ReaderType lammps_reader = {.size = sizeof(LammpsReader),
                                  .extensions = ".lammpstrj .dump ",
                                  .takes_columns = true,
                                  .ends_every_line = true,
                                  .probe = probe,
                                  .read_frame = read_frame,
                                  .seek = reader_seek_input};
