/* The _atom_site table of a PDBx/mmCIF file, after the wwPDB's dictionary. Each model is a frame,
 * with the columns that the same structure has as a PDB file. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/scalar.h"
#include "io/foreign.h"
#include "io/trajectory/pdb_serials.h"
#include "io/trajectory/residue_rows.h"

#define SITE_PREFIX "_atom_site."
#define BLANKS " \t"

enum {
    VALUE_BYTES = LONGEST_NAME + 1
};

/* Each of the first four is followed by the authors' own, which is preferred. */
typedef enum SiteField {
    SITE_ATOM,
    SITE_RESIDUE = SITE_ATOM + 2,
    SITE_CHAIN = SITE_RESIDUE + 2,
    SITE_NUMBER = SITE_CHAIN + 2,
    SITE_X = SITE_NUMBER + 2,
    SITE_ID = SITE_X + 3,
    SITE_ELEMENT,
    SITE_LOCATION,
    SITE_INSERTION,
    SITE_OCCUPANCY,
    SITE_B_FACTOR,
    SITE_MODEL,
    SITE_UNUSED,
} SiteField;

static const char *const site_tags[SITE_UNUSED] = {
    "label_atom_id",  "auth_atom_id",      "label_comp_id",     "auth_comp_id",
    "label_asym_id",  "auth_asym_id",      "label_seq_id",      "auth_seq_id",
    "Cartn_x",        "Cartn_y",           "Cartn_z",           "id",
    "type_symbol",    "label_alt_id",      "pdbx_PDB_ins_code", "occupancy",
    "B_iso_or_equiv", "pdbx_PDB_model_num"};

static const char *const cell_tags[] = {"_cell.length_a",   "_cell.length_b",
                                        "_cell.length_c",   "_cell.angle_alpha",
                                        "_cell.angle_beta", "_cell.angle_gamma"};

typedef struct MmcifReader {
    Reader base;
    ResidueRows rows;
    SerialPairs scratch;
    double cell[COUNT_OF(cell_tags)];
    bool is_measured; /* So its cell is a crystal's. */
    bool has_rulers;  /* A line of # follows each table, as in the archive. */

    SiteField fields[MAX_COLUMNS];
    size_t width;
    uint64_t tags_offset; /* Of the table's last tag. */
    bool in_table;

    char values[SITE_UNUSED + 1][VALUE_BYTES]; /* Of a row; "" is unknown. */
    bool has_first_id;
    double first_id;
} MmcifReader;

static bool begins(const char *text, const char *prefix)
{
    return strncasecmp(text, prefix, strlen(prefix)) == 0;
}

/* Its text is NULL at the end of the line. A quote closes a value only before a blank. */
static Word value_next(const char **text)
{
    const char *start = *text + strspn(*text, BLANKS);
    if (!*start || *start == '#') {
        return (Word){0};
    }
    if (*start != '"' && *start != '\'') {
        const size_t length = strcspn(start, BLANKS);
        *text = start + length;
        return (Word){start, length == 1 && strchr(".?", *start) ? 0 : (int)length};
    }
    const char *end = start + 1;
    while (*end && !(*end == *start && strchr(BLANKS, end[1]))) {
        end++;
    }
    *text = end + (*end != '\0');
    return (Word){start + 1, (int)(end - start - 1)};
}

static void read_item(MmcifReader *cif, const char *text)
{
    const Word tag = word_next(&text);
    const Word value = value_next(&text);
    for (size_t i = 0; value.text && i < COUNT_OF(cell_tags); i++) {
        cif->cell[i] = word_is(tag, cell_tags[i]) ? field_number(value, 0) : cif->cell[i];
    }
    cif->is_measured |= word_is(tag, "_exptl.method") ||
                        (word_is(tag, "_symmetry.space_group_name_H-M") && has_symmetry(value));
}

static bool add_tag(MmcifReader *cif, size_t column, const char *name, Error *error)
{
    if (column == MAX_COLUMNS) {
        return error_input(error, "_atom_site is past the limit of %d columns", MAX_COLUMNS);
    }
    const Word word = word_next(&name);
    SiteField field = 0;
    while (field < SITE_UNUSED && !word_is(word, site_tags[field])) {
        field++;
    }
    cif->fields[column] = field;
    cif->width = column + 1;
    return true;
}

static bool ends_table(const char *text)
{
    return text[0] == '_' || begins(text, "loop_") || begins(text, "data_");
}

/* Stops before the first row. */
static bool find_table(MmcifReader *cif, Error *error)
{
    LineReader *input = cif->base.input;
    bool in_prose = false;
    size_t tags = 0;
    for (Line line; line_reader_next_filled(input, &line, error) == READ_OK;) {
        const char *text = line.text + strspn(line.text, BLANKS);
        in_prose ^= line.text[0] == ';';
        if (in_prose || text[0] == '#') {
            cif->has_rulers |= !in_prose && word_count(text + 1) == 0;
        } else if (begins(text, SITE_PREFIX)) {
            cif->tags_offset = line.offset;
            if (!add_tag(cif, tags++, text + strlen(SITE_PREFIX), error)) {
                return false;
            }
        } else if (tags > 0 && !ends_table(text)) {
            return input->repeats = cif->in_table = true;
        } else {
            tags = 0;
            read_item(cif, text);
        }
    }
    return false;
}

static ReadResult pass_over_rest(LineReader *input, Error *error)
{
    for (Line line; line_reader_next(input, &line, error) == READ_OK;) {
        if (begins(line.text, SITE_PREFIX)) {
            line_reader_warn(input, 0, "only the first structure in it is read");
        }
    }
    return input->result == READ_END ? READ_END : READ_FAILED;
}

/* A row may run over several lines. READ_END is for the table's end, and sets `closed` if something
 * marks that. */
static ReadResult read_row(MmcifReader *cif, bool *closed, Error *error)
{
    LineReader *input = cif->base.input;
    size_t column = 0;
    *closed = false;
    for (Line line; line_reader_next_filled(input, &line, error) == READ_OK;) {
        const char *text = line.text + strspn(line.text, BLANKS);
        *closed = text[0] == '#' || ends_table(text);
        if (ends_table(text)) {
            if (column == 0) {
                return pass_over_rest(input, error);
            }
            error_input(error, "the last row of _atom_site has %zu values of %zu", column,
                        cif->width);
            return READ_FAILED;
        }
        cif->base.begun |= !*closed;
        for (Word value; (value = value_next(&text)).text; column++) {
            if (column == cif->width) {
                error_input(error, "a row of _atom_site should have %zu values", cif->width);
                return READ_FAILED;
            }
            const SiteField field = cif->fields[column];
            if (field != SITE_UNUSED && value.length >= VALUE_BYTES) {
                error_input(error, "%s is past the limit of %d bytes", site_tags[field],
                            VALUE_BYTES - 1);
                return READ_FAILED;
            }
            const size_t length = field == SITE_UNUSED ? 0 : (size_t)value.length;
            memcpy(cif->values[field], value.text, length);
            cif->values[field][length] = '\0';
        }
        if (column == cif->width) {
            return READ_OK;
        }
    }
    return input->result == READ_END && column == 0 ? READ_END : READ_FAILED;
}

static Word value_of(const MmcifReader *cif, SiteField field)
{
    const bool has_authors = field < SITE_X && cif->values[field + 1][0];
    const char *text = cif->values[field + has_authors];
    return (Word){text, (int)strlen(text)};
}

static bool add_atom(MmcifReader *cif, DataFrame *frame, Error *error)
{
    const AtomLabel label = {.atom = value_of(cif, SITE_ATOM),
                             .residue = value_of(cif, SITE_RESIDUE),
                             .chain = value_of(cif, SITE_CHAIN),
                             .element = value_of(cif, SITE_ELEMENT)};
    const Word number = value_of(cif, SITE_NUMBER);
    if (cif->values[SITE_LOCATION][0]) {
        char residue[3 * VALUE_BYTES];
        const int length = snprintf(residue, sizeof residue, "%s %s%s", label.chain.text,
                                    number.text, cif->values[SITE_INSERTION]);
        if (!residue_rows_keep(&cif->rows, &cif->base, (Word){residue, length},
                               cif->values[SITE_LOCATION][0])) {
            return true;
        }
    }
    if (!residue_rows_add(&cif->rows, &cif->base, frame, &label, field_number(number, 0), INFINITY,
                          error)) {
        return false;
    }
    const size_t row = frame->count - 1;
    frame->columns[COLUMN_ID].values[row] = field_number(value_of(cif, SITE_ID), 0);
    residue_rows_weigh(&cif->rows, frame, value_of(cif, SITE_OCCUPANCY),
                       value_of(cif, SITE_B_FACTOR));
    for (size_t axis = 0; axis < 3; axis++) {
        const Word field = value_of(cif, SITE_X + (SiteField)axis);
        const double value = field_number(field, 0);
        if (!isfinite(value)) {
            return error_input(error, SITE_PREFIX "%s is %s%s%s", site_tags[SITE_X + axis],
                               field.length ? "'" : "missing", field.text,
                               field.length ? "', not a finite number" : "");
        }
        frame->columns[COLUMN_X + axis].values[row] = value;
    }
    return true;
}

/* Serials run on from one model to the next, but an atom must keep its id. */
static bool settle_ids(MmcifReader *cif, DataFrame *frame, double first, Error *error)
{
    double *ids = frame->columns[COLUMN_ID].values;
    cif->first_id = cif->has_first_id ? cif->first_id : first;
    cif->has_first_id = true;
    for (size_t row = 0; row < frame->count; row++) {
        const double id = ids[row] - first + cif->first_id;
        ids[row] = id >= 0.0 && id <= INT32_MAX && id == floor(id) ? id : NAN;
    }
    return residue_rows_end(&cif->rows, frame, error) &&
           pdb_settle_serials(frame, &(SerialPairs){0}, &cif->scratch, error);
}

/* A model ends with the first row of the next, which is held. */
static bool read_frame(Reader *reader, DataFrame *frame, Error *error)
{
    MmcifReader *cif = (MmcifReader *)reader;
    LineReader *input = reader->input;
    bool closed = false;
    if (!residue_rows_begin(&cif->rows, reader, frame, true, error) ||
        (reader->held.line == 0 && ((!cif->in_table && !find_table(cif, error)) ||
                                    read_row(cif, &closed, error) != READ_OK))) {
        return false;
    }
    reader->held = (InputMark){0};
    reader->begun = true;
    char model[VALUE_BYTES];
    memcpy(model, cif->values[SITE_MODEL], sizeof model);
    const double first = field_number(value_of(cif, SITE_ID), 0);
    ReadResult result;
    InputMark next;
    do {
        if (!reader->skimming && !add_atom(cif, frame, error)) {
            return false;
        }
        next = line_reader_tell(input);
        result = read_row(cif, &closed, error);
    } while (result == READ_OK && strcmp(model, cif->values[SITE_MODEL]) == 0);
    if (result == READ_FAILED) {
        return false;
    }
    reader->held = result == READ_OK ? next : (InputMark){0};
    input->last.unended &= !closed;
    if (result == READ_END && !closed && cif->has_rulers && cif->is_measured &&
        !input->last.unended) {
        line_reader_warn(input, input->last.number,
                         "no # closes _atom_site, so it may be cut short");
    }
    frame->box = cif->is_measured ? (SimulationBox){0} : box_of_stated_cell(cif->cell);
    return settle_ids(cif, frame, first, error);
}

static void seek(Reader *reader, InputMark mark)
{
    MmcifReader *cif = (MmcifReader *)reader;
    cif->in_table = cif->width > 0 && mark.offset > cif->tags_offset;
    reader_seek_input(reader, mark);
}

static bool probe(const char *head, size_t length)
{
    (void)length;
    return text_has_phrase(head, SITE_PREFIX) || text_has_phrase(head, "_entry.id");
}

static void close_mmcif(Reader *reader)
{
    MmcifReader *cif = (MmcifReader *)reader;
    residue_rows_release(&cif->rows);
    free(cif->scratch.items);
}

const ReaderType mmcif_reader = {.size = sizeof(MmcifReader),
                                 .extensions = ".cif .mmcif ",
                                 .ends_every_line = true,
                                 .probe = probe,
                                 .read_frame = read_frame,
                                 .seek = seek,
                                 .close = close_mmcif};
