/* What PDB, mmCIF and GRO files share: their fields, and atoms that are named within residues. */
#ifndef GRAVITTY_IO_TRAJECTORY_RESIDUE_ROWS_H
#define GRAVITTY_IO_TRAJECTORY_RESIDUE_ROWS_H

#include "io/trajectory/atom_rows.h"

enum {
    LONGEST_NAME = 31,
    LABEL_BYTES = 16,
    LABEL_MEMO_SLOTS = 1024,
    RECENT_RESIDUES = 16,
    RESIDUE_KEY_BYTES = 24,
};

/* The fields that name an atom, each of at most LONGEST_NAME bytes. */
typedef struct AtomLabel {
    Word atom;
    Word residue;
    Word chain;
    Word element;
    bool aligned; /* Its place in the field shows that the name begins with a symbol of two letters.
                   */
} AtomLabel;

typedef enum LabelPart {
    LABEL_ELEMENT,
    LABEL_ATOM,
    LABEL_RESIDUE,
    LABEL_CHAIN,
    LABEL_PARTS,
} LabelPart;

typedef struct LabelMemo {
    char key[LABEL_BYTES];
    uint32_t code; /* 0 while the slot is empty. */
} LabelMemo;

typedef struct Location {
    char residue[RESIDUE_KEY_BYTES];
    char letter;
} Location;

/* A file has few labels, so a row has only the code of its own. All zeros is ready for use. */
typedef struct ResidueRows {
    size_t text_columns[LABEL_PARTS]; /* A column is 0 if the frame has none such. */
    size_t number_column;
    size_t occupancy_column;
    size_t b_factor_column;
    Location locations[RECENT_RESIDUES];
    size_t location_count;
    StringTable keys;                          /* A label's code is its number here, plus one. */
    LIST_OF(const char *) tables[LABEL_PARTS]; /* By code. */
    double last_number;                        /* Of a residue, as it was written, */
    double wrapped;                            /* and what its field has lost by overflowing. */
    LabelMemo memo[LABEL_MEMO_SLOTS];
} ResidueRows;

/* The `width` bytes from `first`, which counts from 0, less their blanks. */
Word field_at(const Line *line, size_t first, size_t width);

/* The field's number times ten to the `power`, which is 0 or 1; NaN if it has none. */
double field_number(Word field, int power);

/* Takes the time from a title such as "Protein in water t= 10.0", if it has one. */
void title_read_time(const char *title, DataFrame *frame);

/* Whether a space group is other than P 1, which is what simulations state. */
bool has_symmetry(Word space_group);

/* As box_of_cell, but a cube of one angstrom, or zeros, stands for no box. */
SimulationBox box_of_stated_cell(const double cell[6]);

/* Makes the ids and the columns of names present. A structure also has chains, occupancies and B
 * factors. */
bool residue_rows_begin(ResidueRows *rows, Reader *reader, DataFrame *frame, bool is_structure,
                        Error *error);

/* Adds a row, whose name is its element. The residue's number goes on from `wrap` where it has
 * fallen from just under that to 0. */
bool residue_rows_add(ResidueRows *rows, Reader *reader, DataFrame *frame, const AtomLabel *label,
                      double number, double wrap, Error *error);

/* Whether to keep an atom of this alternate location: each residue's first is, with a warning. */
bool residue_rows_keep(ResidueRows *rows, const Reader *reader, Word residue, char letter);

/* Sets the last row's occupancy and B factor. */
void residue_rows_weigh(const ResidueRows *rows, DataFrame *frame, Word occupancy, Word b_factor);

/* Gives the frame the texts of its codes. */
bool residue_rows_end(const ResidueRows *rows, DataFrame *frame, Error *error);

void residue_rows_release(ResidueRows *rows);

/* Reads the last row's position, from three fields side by side. */
bool residue_rows_place(DataFrame *frame, const Line *line, size_t first, size_t width, int power,
                        Error *error);

#endif
