#include "io/trajectory/topology.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "io/binary/chemfiles_formats.h"
#include "io/foreign.h"
#include "io/trajectory/id_order.h"

/* The extra columns that belong to an atom, and not to a moment. */
#define LASTING_COLUMNS "atomname resname resid chain occupancy bfactor charge q mol "

struct Topology {
    char *path;
    Reader *reader; /* Has the texts. */
    DataFrame *atoms;
    IdOrder order; /* Empty where the file's own holds. */
    IdOrder frame_order;
    LIST_OF(uint32_t) rows; /* Each atom's in the frame. */
};

static bool read_atoms(Topology *topology, Warnings *warnings, Error *error)
{
    LineReader *input = line_reader_open(topology->path, error);
    const ReaderType *type = input ? reader_choose(&(int){0}, input, error) : NULL;
    if (!type) {
        line_reader_close(input);
        return false;
    }
    input->warnings = warnings;
    Reader *reader = topology->reader = reader_open(type, input, "", error);
    if (!reader) {
        return false;
    }
    reader->is_topology = true;
    DataFrame *atoms = topology->atoms;
    if (!data_frame_reset(atoms, 0, reader->extras, error) ||
        reader_next(reader, atoms, true, error) != READ_OK) {
        return false;
    }
    if (!atoms->columns[COLUMN_NAME].texts && !atoms->columns[COLUMN_GROUP].values) {
        error_input(error, "a topology needs the atoms' names or types, as a PDB, GRO, PSF, TPR "
                           "or LAMMPS data file has");
        return error_locate(error, input->name, 0);
    }
    for (size_t column = COLUMN_X; column <= COLUMN_VZ; column++) {
        data_frame_drop(atoms, column);
    }
    return (type != &lammps_reader && type != &lammps_data_reader) ||
           id_order_fill(&topology->order, atoms, error);
}

Topology *topology_open(const char *path, Warnings *warnings, Error *error)
{
    Topology *topology = calloc(1, sizeof *topology);
    if (topology) {
        topology->path = strdup(path);
        topology->atoms = calloc(1, sizeof *topology->atoms);
    }
    if (!(topology && topology->path && topology->atoms ? read_atoms(topology, warnings, error)
                                                        : error_no_memory(error))) {
        topology_destroy(topology);
        return NULL;
    }
    return topology;
}

void topology_destroy(Topology *topology)
{
    if (topology) {
        reader_close(topology->reader);
        data_frame_destroy(topology->atoms);
        free(topology->order.items);
        free(topology->frame_order.items);
        free(topology->rows.items);
        free(topology->path);
    }
    free(topology);
}

/* A frame that names its atoms itself is in the order of its file, whatever its serial numbers. */
static bool pair_rows(Topology *topology, const DataFrame *frame, Error *error)
{
    bool by_id = frame->columns[COLUMN_ID].values != NULL;
    for (size_t i = 0; i < frame->extras->count; i++) {
        by_id &= !frame->columns[STANDARD_COLUMNS + i].texts;
    }
    if (!LIST_RESIZE(&topology->rows, frame->count)) {
        return error_no_memory(error);
    }
    if (by_id && !id_order_fill(&topology->frame_order, frame, error)) {
        return false;
    }
    for (size_t rank = 0; rank < frame->count; rank++) {
        const size_t atom = topology->order.count > 0 ? id_order_row(&topology->order, rank) : rank;
        topology->rows.items[atom] =
            by_id ? id_order_row(&topology->frame_order, rank) : (uint32_t)rank;
    }
    return true;
}

static void copy_column(const Topology *topology, const Column *from, Column *to)
{
    const uint32_t *rows = topology->rows.items;
    for (size_t atom = 0; from->texts && atom < topology->rows.count; atom++) {
        to->texts[rows[atom]] = column_text(from, atom);
    }
    for (size_t atom = 0; from->values && atom < topology->rows.count; atom++) {
        to->values[rows[atom]] = from->values[atom];
    }
}

static bool is_present(const Column *column)
{
    return column->values || column->texts;
}

static bool frame_has(const DataFrame *frame, const char *name)
{
    bool found = false;
    for (size_t column = STANDARD_COLUMNS; column < frame->column_count; column++) {
        found |= frame->columns[column].values && strcmp(frame->columns[column].name, name) == 0;
    }
    return found;
}

/* The topology's texts are taken in any case, and its numbers where the frame has none. */
static bool copy_columns(const Topology *topology, Reader *reader, DataFrame *frame, Error *error)
{
    const DataFrame *atoms = topology->atoms;
    for (size_t column = COLUMN_MASS; column < atoms->column_count; column++) {
        const Column *from = &atoms->columns[column];
        const size_t length = strlen(from->name);
        const bool is_extra = column >= STANDARD_COLUMNS;
        if (!is_present(from) || column == COLUMN_LINE ||
            (is_extra ? !unit_word_listed(LASTING_COLUMNS, from->name, length) ||
                            frame_has(frame, from->name)
                      : frame->columns[column].values != NULL)) {
            continue;
        }
        size_t to = column;
        if (!(!is_extra     ? data_frame_use(frame, column, error)
              : from->texts ? reader_use_text(reader, frame, from->name, &to, error)
                            : reader_use_extra(reader, frame, from->name, length, &to, error))) {
            return false;
        }
        if (to > 0) {
            copy_column(topology, from, &frame->columns[to]);
        }
    }
    return true;
}

static bool copy_bonds(const Topology *topology, DataFrame *frame, Error *error)
{
    const DataFrame *atoms = topology->atoms;
    if (atoms->bonds.count == 0) {
        return true;
    }
    if (!LIST_RESIZE(&frame->bonds, atoms->bonds.count)) {
        return error_no_memory(error);
    }
    for (size_t i = 0; i < atoms->bonds.count; i++) {
        const uint32_t *ends = atoms->bonds.items[i].rows;
        frame->bonds.items[i] =
            (RowPair){{topology->rows.items[ends[0]], topology->rows.items[ends[1]]}};
    }
    frame->bonds_incomplete = atoms->bonds_incomplete;
    return true;
}

/* LAMMPS puts its box anywhere, and keeps the centre still when the box changes size. Its XYZ files
 * have no box, but their bonds cross its sides all the same. */
static void place_box(const SimulationBox *known, SimulationBox *box)
{
    if (!box->present && !box->unplaced) {
        *box = *known;
        return;
    }
    const bool moved =
        known->origin[0] != 0.0 || known->origin[1] != 0.0 || known->origin[2] != 0.0;
    for (size_t axis = 0; box->unplaced && known->present && moved && axis < 3; axis++) {
        box->origin[axis] = known->origin[axis];
        for (size_t edge = 0; edge < 3; edge++) {
            box->origin[axis] += (known->edges[edge][axis] - box->edges[edge][axis]) / 2.0;
        }
    }
}

bool topology_apply(Topology *topology, Reader *reader, DataFrame *frame, Error *error)
{
    if (frame->count != topology->atoms->count) {
        error_input(error,
                    "frame %" PRIu64 " has %zu atoms, but the topology in %.400s has %zu; they "
                    "must be the same atoms",
                    frame->number, frame->count, topology->path, topology->atoms->count);
        return error_locate(error, reader->input->name, 0);
    }
    place_box(&topology->atoms->box, &frame->box);
    return pair_rows(topology, frame, error) && copy_columns(topology, reader, frame, error) &&
           copy_bonds(topology, frame, error);
}

/* A LAMMPS data file may have any name, and an XYZ file has only names to give. */
static bool describes_molecules(const char *path, bool beside_positions)
{
    if (path_has_ending(path, ".pdb .ent .gro .mmcif " MOLECULE_ENDINGS) ||
        (beside_positions && !path_has_ending(path, POSITION_ENDINGS))) {
        return true;
    }
    Error later;
    LineReader *input = input_format_of_path(path) ? NULL : line_reader_open(path, &later);
    const bool is_data = input && input_state(input->input)->seekable &&
                         reader_choose(&(int){0}, input, &later) == &lammps_data_reader;
    line_reader_close(input);
    return is_data;
}

size_t topology_among(const char *const *paths, size_t count)
{
    bool has_positions = false;
    for (size_t i = 0; i < count; i++) {
        has_positions |= path_has_ending(paths[i], POSITION_ENDINGS);
    }
    size_t found = count;
    for (size_t i = 0; count > 1 && i < count; i++) {
        /* Dumps may come by the thousand, so only the first and the last are looked into. */
        if ((i == 0 || i + 1 == count || input_format_of_path(paths[i])) &&
            describes_molecules(paths[i], has_positions)) {
            if (found < count) {
                return count;
            }
            found = i;
        }
    }
    return found;
}
