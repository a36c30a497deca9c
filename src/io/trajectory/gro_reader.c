/* GROMACS's GRO files, after "File formats" in its manual. A frame is a title, a count, a row for
 * each atom and a box. Nanometres become angstroms. */
#include <string.h>

#include "base/scalar.h"
#include "io/trajectory/residue_rows.h"

#define NUMBER_WRAP 100000.0

enum {
    LABEL_WIDTH = 5, /* The residue's number and name, and the atom's name and number. */
    FIRST_POSITION = 4 * LABEL_WIDTH,
    BOX_WIDTH = 10,
    TO_ANGSTROMS = 1, /* A power of ten. */
};

typedef struct GroReader {
    Reader base;
    AtomRows rows; /* Only their count. */
    ResidueRows residues;
} GroReader;

/* A writer may use any number of decimals, which the distance between two points shows. */
static size_t field_width(const Line *line)
{
    const char *end = line->text + line->length;
    const char *numbers = line->text + min_size(FIRST_POSITION, line->length);
    const char *first = memchr(numbers, '.', (size_t)(end - numbers));
    const char *second = first ? memchr(first + 1, '.', (size_t)(end - first - 1)) : NULL;
    return second ? (size_t)(second - first) : 0;
}

/* A speed that has overflowed its field is stars. */
static bool read_velocity(DataFrame *frame, const Line *line, size_t width, Error *error)
{
    size_t first = FIRST_POSITION + 3 * width;
    if (field_at(line, first, line->length).length == 0) {
        return true;
    }
    for (size_t column = COLUMN_VX; column <= COLUMN_VZ; column++, first += width) {
        const Word field = field_at(line, first, width);
        const double value = field_number(field, TO_ANGSTROMS);
        if (line->length < first + width || (!isfinite(value) && field.text[0] != '*' &&
                                             !word_is(field, "nan") && !word_is(field, "-nan"))) {
            return error_input(error, "%s should fill columns %zu to %zu, which hold '%.*s'",
                               frame->columns[column].name, first + 1, first + width,
                               min_int(field.length, 60), field.text);
        }
        if (!frame->columns[column].values && !data_frame_use(frame, column, error)) {
            return false;
        }
        frame->columns[column].values[frame->count - 1] = value;
    }
    return true;
}

/* Atoms' numbers start again at 100000, so an id is at least one more than the last. */
static bool read_atom(GroReader *gro, DataFrame *frame, const Line *line, size_t width,
                      Error *error)
{
    const AtomLabel label = {.residue = field_at(line, LABEL_WIDTH, LABEL_WIDTH),
                             .atom = field_at(line, (size_t)2 * LABEL_WIDTH, LABEL_WIDTH)};
    const double residue = field_number(field_at(line, 0, LABEL_WIDTH), 0);
    const double serial = field_number(field_at(line, (size_t)3 * LABEL_WIDTH, LABEL_WIDTH), 0);
    const size_t row = frame->count;
    if (!residue_rows_add(&gro->residues, &gro->base, frame, &label, residue, NUMBER_WRAP, error)) {
        return false;
    }
    double *ids = frame->columns[COLUMN_ID].values;
    const double least = row > 0 ? ids[row - 1] + 1.0 : 0.0;
    ids[row] = serial > least && serial < NUMBER_WRAP ? floor(serial) : least;
    return residue_rows_place(frame, line, FIRST_POSITION, width, TO_ANGSTROMS, error) &&
           read_velocity(frame, line, width, error);
}

static bool read_atoms(GroReader *gro, DataFrame *frame, Error *error)
{
    size_t width = 0;
    for (size_t row = 0; row < gro->rows.count; row++) {
        Line line;
        if (line_reader_next_filled(gro->base.input, &line, error) != READ_OK) {
            return false;
        }
        if (gro->base.skimming) {
            continue;
        }
        width = row == 0 ? field_width(&line) : width;
        if (width == 0 || line.length < FIRST_POSITION + 2 * width) {
            return error_input(error, "expected atom %zu of %zu, with its position from column 21",
                               row + 1, gro->rows.count);
        }
        if (!read_atom(gro, frame, &line, width, error)) {
            return false;
        }
    }
    return true;
}

/* The diagonal comes first, and the rest may be left out. Vast edges fill their fields and touch.
 */
static bool parse_box(const Line *line, bool by_columns, SimulationBox *box)
{
    static const size_t places[][2] = {{0, 0}, {1, 1}, {2, 2}, {0, 1}, {0, 2},
                                       {1, 0}, {1, 2}, {2, 0}, {2, 1}};
    const char *rest = line->text;
    *box = (SimulationBox){0};
    for (size_t i = 0;; i++) {
        const Word word = by_columns ? field_at(line, i * BOX_WIDTH, BOX_WIDTH) : word_next(&rest);
        const double value = field_number(word, TO_ANGSTROMS);
        if (i == COUNT_OF(places) || !isfinite(value)) {
            box->present = box->edges[0][0] != 0.0 && box->edges[1][1] != 0.0;
            return word.length == 0 && (i == 3 || i == COUNT_OF(places));
        }
        box->edges[places[i][0]][places[i][1]] = value;
    }
}

/* Whether the last number has as many decimals as the first, and so has not been cut. */
static bool ends_evenly(const char *text)
{
    const char *first = strchr(text, '.');
    return !first || strspn(first + 1, "0123456789") <= strlen(strrchr(text, '.') + 1);
}

/* ASE leaves the line empty if there is no box, and otherwise does not end it. */
static bool read_box(GroReader *gro, DataFrame *frame, Error *error)
{
    LineReader *input = gro->base.input;
    Line line;
    if (line_reader_next(input, &line, error) != READ_OK) {
        return false;
    }
    const bool blank = word_count(line.text) == 0;
    if (blank && (line.unended || !line_reader_look_ahead(input, &line))) {
        return !input->last.unended || error_input(error, "the box is cut short");
    }
    if (parse_box(&line, false, &frame->box) || parse_box(&line, true, &frame->box)) {
        input->repeats = false;
        input->last.unended &= !ends_evenly(line.text);
        return true;
    }
    frame->box = (SimulationBox){0};
    return blank ||
           error_input(error, "expected a box of 3 or 9 numbers after the %zu atoms, not '%.60s'",
                       gro->rows.count, line.text);
}

/* The title may be blank, or a number. */
static bool read_header(GroReader *gro, DataFrame *frame, Error *error)
{
    LineReader *input = gro->base.input;
    Line line;
    if (line_reader_next_filled(input, &line, error) != READ_OK) {
        return false;
    }
    gro->base.begun = true;
    title_read_time(line.text, frame);
    const bool may_be_count =
        atom_rows_is_count(line.text) && atom_rows_begin(&gro->rows, &line, error);
    if (line_reader_next_filled(input, &line, error) != READ_OK) {
        return false;
    }
    input->repeats = may_be_count && !atom_rows_is_count(line.text);
    return input->repeats || atom_rows_begin(&gro->rows, &line, error);
}

static bool read_frame(Reader *reader, DataFrame *frame, Error *error)
{
    GroReader *gro = (GroReader *)reader;
    return read_header(gro, frame, error) &&
           residue_rows_begin(&gro->residues, reader, frame, false, error) &&
           read_atoms(gro, frame, error) && read_box(gro, frame, error) &&
           residue_rows_end(&gro->residues, frame, error);
}

static void close_gro(Reader *reader)
{
    residue_rows_release(&((GroReader *)reader)->residues);
}

static const char *next_line(const char *text)
{
    text += strcspn(text, "\r\n");
    return text + (text[0] == '\r' && text[1] == '\n' ? 2 : text[0] != '\0');
}

/* The second line is a count, and the third has the fields of an atom. */
static bool probe(const char *head, size_t length)
{
    (void)length;
    const char *count = next_line(head);
    const char *row = next_line(count);
    char text[128] = "";
    const Line line = {.text = text, .length = min_size(strcspn(row, "\r\n"), sizeof text - 1)};
    memcpy(text, row, line.length);
    const size_t width = field_width(&line);
    bool fits = width > 0 && count + strspn(count, " 0123456789\r") + 1 >= row &&
                isnan(field_number(field_at(&line, (size_t)2 * LABEL_WIDTH, LABEL_WIDTH), 0)) &&
                !isnan(field_number(field_at(&line, 0, LABEL_WIDTH), 0)) &&
                !isnan(field_number(field_at(&line, (size_t)3 * LABEL_WIDTH, LABEL_WIDTH), 0));
    for (size_t axis = 0; fits && axis < 3; axis++) {
        const size_t point = FIRST_POSITION + axis * width + 4;
        fits = point < line.length && text[point] == '.';
    }
    return fits;
}

const ReaderType gro_reader = {.size = sizeof(GroReader),
                               .extensions = ".gro ",
                               .probe = probe,
                               .read_frame = read_frame,
                               .seek = reader_seek_input,
                               .close = close_gro};
