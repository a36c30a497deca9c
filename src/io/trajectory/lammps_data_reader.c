/* LAMMPS data files, after "read_data command" in the LAMMPS manual: a title, a header of counts
 * and bounds, and sections. chemfiles is not used, as it drops the box's origin, refuses ids with
 * gaps, and makes up the positions of a file that is cut short or does not name its style. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "io/decimal.h"
#include "io/trajectory/elements.h"
#include "io/trajectory/id_order.h"
#include "io/trajectory/lammps_styles.h"

#define CARBON_WEIGHT 12.0

enum {
    MAX_NUMBERS = 4, /* That are read from a line of any section but Atoms. */
    MAX_BONDS = 8 * MAX_BODIES,
};

typedef struct DataReader {
    Reader base;
    Line line;           /* Without its comment, */
    const char *comment; /* which is here. */
    size_t atom_count;
    size_t bond_count;
    size_t type_count;
    LIST_OF(double) masses; /* By type. */
    IdOrder order;
    AtomRows rows;
} DataReader;

static bool next_line(DataReader *data, Error *error)
{
    while (line_reader_next_filled(data->base.input, &data->line, error) == READ_OK) {
        char *mark = data->line.text + strcspn(data->line.text, "#");
        data->comment = mark + (*mark != '\0');
        *mark = '\0';
        data->line.text = line_trim(data->line.text);
        if (data->line.text[0]) {
            return true;
        }
    }
    return false;
}

static bool is_title(const DataReader *data)
{
    return isalpha((unsigned char)data->line.text[0]);
}

/* Reads the numbers with which a line begins, and returns how many. */
static size_t scan_numbers(const char **text, double values[MAX_NUMBERS])
{
    size_t count = 0;
    for (const char *rest = *text; count < MAX_NUMBERS; *text = rest, count++) {
        const Word word = word_next(&rest);
        if (word.length == 0 || decimal_scan(word.text, &values[count]) != rest) {
            break;
        }
    }
    return count;
}

static bool take_count(double value, int limit, const char *what, size_t *count, Error *error)
{
    if (value < 0.0 || value > limit) {
        return error_input(error, "a count of %.15g is past the limit of %d %s", value, limit,
                           what);
    }
    *count = (size_t)value;
    return true;
}

static bool read_header_line(DataReader *data, SimulationBox *box, Error *error)
{
    static const char *const sides[3][2] = {{"xlo", "avec"}, {"ylo", "bvec"}, {"zlo", "cvec"}};
    const char *text = data->line.text;
    double values[MAX_NUMBERS] = {0};
    scan_numbers(&text, values);
    const Word first = word_next(&text);
    for (size_t axis = 0; axis < 3; axis++) {
        if (word_is(first, sides[axis][0])) {
            box->origin[axis] = values[0];
            box->edges[axis][axis] = values[1] - values[0];
        } else if (word_is(first, sides[axis][1])) {
            memcpy(box->edges[axis], values, sizeof box->edges[axis]);
        }
        if (!isfinite(box->edges[axis][axis])) {
            return error_input(error, "the box works out too large");
        }
    }
    if (word_is(first, "xy")) {
        box->edges[1][0] = values[0];
        box->edges[2][0] = values[1];
        box->edges[2][1] = values[2];
    } else if (word_is(first, "abc")) {
        memcpy(box->origin, values, sizeof box->origin);
    }
    return word_is(first, "atoms")
               ? take_count(values[0], MAX_BODIES, "bodies", &data->atom_count, error)
           : word_is(first, "bonds")
               ? take_count(values[0], MAX_BONDS, "bonds", &data->bond_count, error)
           : word_is(first, "atom")
               ? take_count(values[0], MAX_BODIES, "types", &data->type_count, error)
               : true;
}

static bool next_row(DataReader *data, size_t row, size_t count, const char *what, Error *error)
{
    return next_line(data, error) &&
           (!is_title(data) ||
            error_input(error, "the header counts %zu %s, but there are %zu", count, what, row));
}

static bool read_atoms(DataReader *data, DataFrame *frame, Error *error)
{
    AtomRows *rows = &data->rows;
    const LammpsStyle *style = lammps_style_named(data->comment);
    *rows = (AtomRows){.count = data->atom_count};
    for (; rows->read < rows->count; rows->read++) {
        if (!next_row(data, rows->read, rows->count, "atoms", error) ||
            (rows->read == 0 && !lammps_style_begin(style, data->line.text, data->type_count, rows,
                                                    &data->base, frame, error)) ||
            !atom_rows_read(rows, &data->base, frame, &data->line, error)) {
            return false;
        }
    }
    if (!id_order_fill(&data->order, frame, error)) {
        return false;
    }
    for (size_t rank = 1; rank < data->order.count; rank++) {
        const uint32_t id = id_order_id(&data->order, rank);
        if (id > 0 && id == id_order_id(&data->order, rank - 1)) {
            return error_input(error, "two atoms have the id %u", (unsigned)id);
        }
    }
    return true;
}

static bool find_atom(const DataReader *data, double id, uint32_t *row, Error *error)
{
    *row = id_order_find(&data->order, id);
    return *row != NO_ROW || error_input(error, "no atom before this line has the id %.15g", id);
}

static bool refuse_row(const DataReader *data, const char *wanted, Error *error)
{
    return error_input(error, "expected %s, not '%.60s'", wanted, data->line.text);
}

static bool read_velocities(DataReader *data, DataFrame *frame, Error *error)
{
    bool whole = true;
    for (size_t i = 0; whole && i < data->atom_count; i++) {
        double values[MAX_NUMBERS];
        uint32_t row;
        whole = next_row(data, i, data->atom_count, "velocities", error) &&
                (scan_numbers(&(const char *){data->line.text}, values) == 4 ||
                 refuse_row(data, "an id and a velocity", error)) &&
                find_atom(data, values[0], &row, error);
        for (size_t axis = 0; whole && axis < 3; axis++) {
            whole = data_frame_set(frame, COLUMN_VX + axis, row, values[1 + axis], error);
        }
    }
    return whole;
}

static bool read_bonds(DataReader *data, DataFrame *frame, Error *error)
{
    for (size_t i = 0; i < data->bond_count; i++) {
        if (!next_row(data, i, data->bond_count, "bonds", error)) {
            return false;
        }
        const char *text = data->line.text;
        double ids[MAX_NUMBERS];
        RowPair bond;
        word_next(&text);
        word_next(&text);
        if (scan_numbers(&text, ids) < 2 || ids[0] == ids[1]) {
            return refuse_row(data, "a number, a type and two atoms' ids", error);
        }
        if (!find_atom(data, ids[0], &bond.rows[0], error) ||
            !find_atom(data, ids[1], &bond.rows[1], error) ||
            !(LIST_APPEND(&frame->bonds, bond) || error_no_memory(error))) {
            return false;
        }
    }
    return true;
}

/* The types may be labels, which then stand for themselves. */
static bool read_masses(DataReader *data, Error *error)
{
    if (!LIST_RESIZE(&data->masses, data->type_count + 1)) {
        return error_no_memory(error);
    }
    for (size_t i = 0; i < data->type_count; i++) {
        double values[MAX_NUMBERS];
        if (!next_line(data, error)) {
            return false;
        }
        if (scan_numbers(&(const char *){data->line.text}, values) >= 2 && values[0] >= 1.0 &&
            values[0] <= (double)data->type_count && values[1] >= 0.0) {
            data->masses.items[(size_t)values[0]] = values[1];
        } else if (!is_title(data) || word_count(data->line.text) != 2) {
            return refuse_row(data, "a type and its mass", error);
        }
    }
    return true;
}

/* If every mass is an element's. In reduced units they are small whole numbers, and mean none. */
static bool has_elements(const DataReader *data)
{
    bool all = true;
    bool real = false;
    for (size_t type = 1; all && type < data->masses.count; type++) {
        const double mass = data->masses.items[type];
        all = element_of_weight(mass) != NULL;
        real |= mass != floor(mass) || mass >= CARBON_WEIGHT;
    }
    return all && real;
}

static bool give_masses(DataReader *data, DataFrame *frame, Error *error)
{
    const bool named = has_elements(data) && !frame->columns[COLUMN_NAME].texts;
    const Element *element = NULL;
    double last = NAN;
    for (size_t row = 0; row < frame->count; row++) {
        const size_t type = (size_t)data_frame_value(frame, COLUMN_GROUP, row);
        const double mass = type < data->masses.count ? data->masses.items[type] : 0.0;
        element = named && mass != last ? element_of_weight(mass) : element;
        last = mass;
        if ((mass > 0.0 && !data_frame_set(frame, COLUMN_MASS, row, mass, error)) ||
            (element && !data_frame_set_name(frame, row, element->symbol, error))) {
            return false;
        }
    }
    return true;
}

/* The rows of any other section are passed over. */
static bool read_sections(DataReader *data, DataFrame *frame, Error *error)
{
    bool counted = false;
    do {
        const Word title = {data->line.text, (int)strlen(data->line.text)};
        const bool atoms = word_is(title, "Atoms") && frame->count == 0;
        const bool bonds = word_is(title, "Bonds") && frame->bonds.count == 0;
        if (counted && !is_title(data)) {
            return error_input(error, "this section has more rows than the header counts");
        }
        counted = atoms || bonds;
        if (!(atoms                          ? read_atoms(data, frame, error)
              : bonds                        ? read_bonds(data, frame, error)
              : word_is(title, "Velocities") ? read_velocities(data, frame, error)
              : word_is(title, "Masses")     ? read_masses(data, error)
                                             : true)) {
            return false;
        }
    } while (next_line(data, error));
    return data->base.input->result == READ_END && frame->count == data->atom_count &&
           frame->bonds.count == data->bond_count;
}

static bool read_frame(Reader *reader, DataFrame *frame, Error *error)
{
    DataReader *data = (DataReader *)reader;
    if (line_reader_next(reader->input, &data->line, error) != READ_OK) {
        return false;
    }
    reader->begun = true;
    data->atom_count = data->bond_count = data->type_count = 0;
    data->masses.count = data->order.count = 0;
    frame->box = (SimulationBox){
        .present = true, .origin = {-0.5, -0.5, -0.5}, .edges = {{1.0}, {0, 1.0}, {0, 0, 1.0}}};
    /* A script may have put a title of its own above the file's. */
    bool whole;
    while ((whole = next_line(data, error)) && (!is_title(data) || data->atom_count == 0)) {
        if (!read_header_line(data, &frame->box, error)) {
            return false;
        }
    }
    if (!whole && reader->input->result == READ_END && data->atom_count == 0) {
        reader->begun = false;
    }
    return whole && read_sections(data, frame, error) && give_masses(data, frame, error);
}

static bool probe(const char *head, size_t length)
{
    (void)length;
    const char *mark = strstr(head, "xlo") ? strstr(head, "xlo") : strstr(head, "avec");
    const char *line = mark;
    while (line && line > head && !strchr("\r\n", line[-1])) {
        line--;
    }
    return line && scan_numbers(&line, (double[MAX_NUMBERS]){0}) >= 2 &&
           word_next(&line).text == mark;
}

static void close_data(Reader *reader)
{
    free(((DataReader *)reader)->masses.items);
    free(((DataReader *)reader)->order.items);
}

const ReaderType lammps_data_reader = {.size = sizeof(DataReader),
                                       .ends_every_line = true,
                                       .probe = probe,
                                       .read_frame = read_frame,
                                       .seek = reader_seek_input,
                                       .close = close_data};
