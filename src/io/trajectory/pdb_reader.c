/* Protein Data Bank files, after version 3.3 of the wwPDB's format, and as simulation programs bend
 * it. A frame ends with ENDMDL, with END or with the file. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/scalar.h"
#include "io/trajectory/pdb_serials.h"
#include "io/trajectory/residue_rows.h"

#define RESIDUE_WRAP 10000.0

/* How long a stream is given to go on with CONECT records, after a model. */
#define CONECT_SECONDS 0.1

enum {
    /* Where an atom's fields begin, from 0. */
    AT_NAME = 12,
    AT_LOCATION = 16,
    AT_RESIDUE = 17,
    AT_CHAIN = 21,
    AT_NUMBER = 22,
    AT_INSERTION = 26,
    AT_POSITION = 30,
    AT_OCCUPANCY = 54,
    AT_B_FACTOR = 60,
    AT_ELEMENT = 76,

    AT_SPACE_GROUP = 55,
    SPACE_GROUP_BYTES = 11,

    RESIDUE_BYTES = AT_INSERTION + 1 - AT_CHAIN,
    TAIL_BYTES = 1 << 14,
    MAX_UNPACKED_BYTES = 64 << 20, /* A larger file is not unpacked just to see its end. */
};

typedef enum PdbRecord {
    RECORD_ATOM,
    RECORD_HETATM,
    RECORD_CONECT,
    RECORD_MODEL,
    RECORD_ENDMDL,
    RECORD_END,
    RECORD_CRYST1,
    RECORD_TITLE,
    RECORD_HEADER,
    RECORD_EXPDTA,
    RECORD_OTHER,
} PdbRecord;

typedef struct PdbReader {
    Reader base;
    ResidueRows rows;
    size_t atoms; /* Records of this frame, even if it is skimmed. */
    bool in_model;
    bool has_cell;
    bool has_header;
    bool is_measured; /* It is an experiment's structure, so its cell is no simulation's box. */
    SerialPairs pairs;
    SerialPairs scratch;

    /* A later frame that states no box, or no bonds, has those of the first. */
    bool has_first;
    bool first_was_closed;
    size_t first_atoms;
    SimulationBox first_box;
    SerialPairs first_pairs;
} PdbReader;

static inline PdbRecord record_of(const char *text)
{
    static const char *const names[] = {"ATOM", "HETATM", "CONECT", "MODEL",  "ENDMDL",
                                        "END",  "CRYST1", "TITLE",  "HEADER", "EXPDTA"};
    for (PdbRecord record = 0; record < RECORD_OTHER; record++) {
        const char *name = names[record];
        size_t i = 0;
        while (name[i] && (text[i] == name[i] || (name[i] >= 'A' && text[i] == (name[i] | ' ')))) {
            i++;
        }
        if (!name[i] && (i == strlen("HETATM") || text[i] < 'A')) {
            return record;
        }
    }
    return RECORD_OTHER;
}

static bool is_kept(PdbReader *pdb, const Line *line)
{
    return line->length <= AT_INSERTION || line->text[AT_LOCATION] == ' ' ||
           residue_rows_keep(&pdb->rows, &pdb->base, (Word){line->text + AT_CHAIN, RESIDUE_BYTES},
                             line->text[AT_LOCATION]);
}

/* A long serial may spill into the record's name, and a residue's number into the insertion code.
 */
static bool read_atom(PdbReader *pdb, DataFrame *frame, const Line *line, PdbRecord record,
                      Error *error)
{
    AtomLabel label = {.atom = field_at(line, AT_NAME, 4),
                       .residue = field_at(line, AT_RESIDUE, 4),
                       .chain = field_at(line, AT_CHAIN, 1),
                       .element = field_at(line, AT_ELEMENT, 2)};
    label.aligned = record == RECORD_HETATM && label.atom.text - line->text == AT_NAME &&
                    label.atom.length > 1 && label.atom.length < 4 &&
                    isalpha((unsigned char)label.atom.text[1]);
    const bool spills =
        line->length > AT_INSERTION && isdigit((unsigned char)line->text[AT_INSERTION]);
    const double number = pdb_whole_number(field_at(line, AT_NUMBER, spills ? 5 : 4), 4);
    if (!residue_rows_add(&pdb->rows, &pdb->base, frame, &label, number, RESIDUE_WRAP, error)) {
        return false;
    }
    const Word serial = record == RECORD_ATOM ? field_at(line, 4, 7) : field_at(line, 6, 5);
    frame->columns[COLUMN_ID].values[frame->count - 1] = pdb_whole_number(serial, 5);
    residue_rows_weigh(&pdb->rows, frame, field_at(line, AT_OCCUPANCY, 6),
                       field_at(line, AT_B_FACTOR, 6));
    return residue_rows_place(frame, line, AT_POSITION, 8, 0, error);
}

/* A crystal's cell is no box: the file has one part of what fills it, whose distances are not those
 * of the nearest images. */
static bool read_cell(const PdbReader *pdb, DataFrame *frame, const Line *line, Error *error)
{
    static const size_t starts[] = {6, 15, 24, 33, 40, 47, 54};
    double cell[6];
    for (size_t i = 0; i < COUNT_OF(cell); i++) {
        cell[i] = field_number(field_at(line, starts[i], starts[i + 1] - starts[i]), 0);
        if (!isfinite(cell[i])) {
            return error_input(error, "CRYST1 should have a number in columns %zu to %zu",
                               starts[i] + 1, starts[i + 1]);
        }
    }
    const bool is_crystal =
        pdb->is_measured || has_symmetry(field_at(line, AT_SPACE_GROUP, SPACE_GROUP_BYTES));
    frame->box = is_crystal ? (SimulationBox){0} : box_of_stated_cell(cell);
    return true;
}

static bool take_record(PdbReader *pdb, DataFrame *frame, const Line *line, PdbRecord record,
                        Error *error)
{
    switch (record) {
    case RECORD_ATOM:
    case RECORD_HETATM:
        pdb->atoms++;
        pdb->base.begun = true;
        return pdb->base.skimming || !is_kept(pdb, line) ||
               read_atom(pdb, frame, line, record, error);
    case RECORD_CONECT:
        return pdb_read_conect(line, &pdb->pairs, error);
    case RECORD_MODEL:
        pdb->in_model = pdb->base.begun = true;
        return true;
    case RECORD_CRYST1:
        pdb->has_cell = true;
        return read_cell(pdb, frame, line, error);
    case RECORD_HEADER:
        pdb->has_header = true;
        return true;
    case RECORD_EXPDTA:
        pdb->is_measured = true;
        return true;
    case RECORD_TITLE:
        title_read_time(line->text, frame);
        return true;
    default:
        return line->text[0] > ' ' ||
               record_of(line->text + strspn(line->text, " \t")) > RECORD_HETATM ||
               error_input(error, "a record must begin in the first column");
    }
}

/* Returns the record that has closed the frame, or RECORD_OTHER if a read or a record has failed.
 */
static PdbRecord read_records(PdbReader *pdb, DataFrame *frame, Error *error)
{
    LineReader *input = pdb->base.input;
    for (Line line; line_reader_next(input, &line, error) == READ_OK;) {
        const PdbRecord record = record_of(line.text);
        const bool is_end = record == RECORD_ENDMDL || record == RECORD_END;
        if ((is_end && pdb->base.begun) || (record == RECORD_MODEL && pdb->atoms > 0)) {
            input->repeats = !is_end;
            input->last.unended &= !is_end;
            return record;
        }
        if (!take_record(pdb, frame, &line, record, error)) {
            break;
        }
    }
    return RECORD_OTHER;
}

/* The bonds of a model may come after its end. Sets `more` if something else follows. */
static bool read_closing_bonds(PdbReader *pdb, bool *more, Error *error)
{
    LineReader *input = pdb->base.input;
    const double deadline = input->deadline;
    bool read = true;
    Error later; /* It comes again with the next read. */
    for (Line line; read;) {
        input->deadline = min_double(deadline, clock_seconds() + CONECT_SECONDS);
        *more = line_reader_next_filled(input, &line, &later) == READ_OK;
        input->repeats = *more && record_of(line.text) != RECORD_CONECT;
        if (!*more || input->repeats) {
            break;
        }
        read = line.unended || pdb_read_conect(&line, &pdb->pairs, error);
        input->last.unended = false;
    }
    input->deadline = deadline;
    /* A wait that has run out ends the frame, but an interruption does not. */
    return read && !(input->result == READ_PENDING && input_is_interrupted(input->input));
}

/* Gathers the CONECT records that no atom follows. Returns whether there was an atom. */
static bool scan_tail(PdbReader *pdb, uint64_t offset)
{
    LineReader *input = pdb->base.input;
    bool has_atom = false;
    Error later;
    Line line;
    line_reader_seek(input, (InputMark){.offset = offset, .line = 1});
    pdb->pairs.count = 0;
    while (line_reader_next(input, &line, &later) == READ_OK) {
        const PdbRecord record = line.number > 1 ? record_of(line.text) : RECORD_OTHER;
        has_atom |= record <= RECORD_HETATM;
        pdb->pairs.count *= record > RECORD_HETATM && record != RECORD_ENDMDL;
        if (record == RECORD_CONECT && !line.unended) {
            pdb_read_conect(&line, &pdb->pairs, &later);
        }
    }
    return has_atom;
}

/* By the standard, the bonds of all models come after the last. */
static bool read_last_bonds(PdbReader *pdb)
{
    LineReader *input = pdb->base.input;
    const InputState *state = input_state(input->input);
    const uint64_t length = (uint64_t)input_length(input->input);
    const InputMark here = line_reader_tell(input);
    if (!state->seekable || state->follows || (state->decodes && length > MAX_UNPACKED_BYTES)) {
        return true;
    }
    uint64_t offset = state->decodes ? 0 : length;
    uint64_t step = TAIL_BYTES;
    do {
        offset = offset > here.offset + step ? offset - step : here.offset;
        step *= 4;
    } while (!scan_tail(pdb, offset) && offset > here.offset);
    line_reader_seek(input, here);
    return input->result != READ_PENDING;
}

static bool begin_frame(PdbReader *pdb, DataFrame *frame, Error *error)
{
    pdb->atoms = pdb->pairs.count = 0;
    pdb->in_model = pdb->has_cell = false;
    return residue_rows_begin(&pdb->rows, &pdb->base, frame, true, error);
}

static void keep_first(PdbReader *pdb, const DataFrame *frame, bool closed)
{
    pdb->has_first = true;
    pdb->first_was_closed = closed;
    pdb->first_atoms = pdb->atoms;
    pdb->first_box = frame->box;
    pdb->first_pairs = pdb->pairs;
    pdb->pairs = (SerialPairs){0};
}

/* Whether the end of the file closes a frame that no record has. Some programs write no END. */
static bool ends_whole(const PdbReader *pdb)
{
    const LineReader *input = pdb->base.input;
    if (input->result != READ_END || pdb->atoms == 0 || pdb->in_model || pdb->first_was_closed ||
        (pdb->has_header && input->last.unended)) {
        return false;
    }
    if (pdb->has_header || input->last.unended) {
        line_reader_warn(input, input->last.number, "there is no END, so it may be cut short");
    }
    return true;
}

static bool read_frame(Reader *reader, DataFrame *frame, Error *error)
{
    PdbReader *pdb = (PdbReader *)reader;
    if (!begin_frame(pdb, frame, error)) {
        return false;
    }
    const PdbRecord last = read_records(pdb, frame, error);
    const bool is_whole = last != RECORD_OTHER || ends_whole(pdb);
    bool more = false;
    if (!is_whole || (last == RECORD_ENDMDL && !read_closing_bonds(pdb, &more, error))) {
        return false;
    }
    if (!pdb->has_first) {
        if (more && pdb->pairs.count == 0 && !read_last_bonds(pdb)) {
            return false;
        }
        keep_first(pdb, frame, last != RECORD_OTHER);
    }
    frame->box = pdb->has_cell ? frame->box : pdb->first_box;
    const bool inherits = pdb->pairs.count == 0 && pdb->atoms == pdb->first_atoms;
    return residue_rows_end(&pdb->rows, frame, error) &&
           pdb_settle_serials(frame, inherits ? &pdb->first_pairs : &pdb->pairs, &pdb->scratch,
                              error);
}

/* An entry's header may be longer than the bytes that are shown. */
static bool probe(const char *head, size_t length)
{
    (void)length;
    head += strspn(head, "\xEF\xBB\xBF");
    bool found =
        strncmp(head, "HEADER    ", strlen("HEADER    ")) == 0 || record_of(head) == RECORD_CRYST1;
    for (const char *line = head; !found && *line; line += strspn(line, "\r\n")) {
        const size_t width = strcspn(line, "\r\n");
        const char *point = line + min_size(AT_POSITION + 4, width);
        found = record_of(line) <= RECORD_HETATM && width >= AT_OCCUPANCY && point[0] == '.' &&
                point[8] == '.' && point[16] == '.';
        line += width;
    }
    return found;
}

static void close_pdb(Reader *reader)
{
    PdbReader *pdb = (PdbReader *)reader;
    residue_rows_release(&pdb->rows);
    free(pdb->pairs.items);
    free(pdb->scratch.items);
    free(pdb->first_pairs.items);
}

const ReaderType pdb_reader = {.size = sizeof(PdbReader),
                               .extensions = ".pdb .ent .pdb1 ",
                               .probe = probe,
                               .read_frame = read_frame,
                               .seek = reader_seek_input,
                               .close = close_pdb};
