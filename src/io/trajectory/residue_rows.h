/* What PDB and GRO files share: fields in fixed columns, and atoms that are named within residues.
 */
#ifndef GRAVITTY_IO_TRAJECTORY_RESIDUE_ROWS_H
#define GRAVITTY_IO_TRAJECTORY_RESIDUE_ROWS_H

#include "io/trajectory/atom_rows.h"

enum {
    LABEL_BYTES = 16,
    LABEL_MEMO_SLOTS = 1024,
};

/* The fields that name an atom, each of at most five bytes. */
typedef struct AtomLabel {
    Word atom;
    Word residue;
    Word chain;   /* Of one byte, */
    Word element; /* and of two. */
    bool aligned; /* Its place in the field shows that the name begins with a symbol of two letters.
                   */
} AtomLabel;

typedef struct LabelMemo {
    char key[LABEL_BYTES];
    const char *element; /* NULL while the slot is empty. */
    const char *atom;
    const char *residue;
    const char *chain;
} LabelMemo;

/* A column is 0 if the frame has none such. */
typedef struct ResidueRows {
    size_t atom_column;
    size_t residue_column;
    size_t number_column;
    size_t chain_column;
    double last_number; /* Of a residue, as it was written, */
    double wrapped;     /* and what its field has lost by overflowing. */
    LabelMemo memo[LABEL_MEMO_SLOTS];
} ResidueRows;

/* The `width` bytes from `first`, which counts from 0, less their blanks. */
Word field_at(const Line *line, size_t first, size_t width);

/* The field's number times ten to the `power`, which is 0 or 1; NaN if it has none. */
double field_number(Word field, int power);

/* Takes the time from a title such as "Protein in water t= 10.0", if it has one. */
void title_read_time(const char *title, DataFrame *frame);

/* Makes the ids and the columns of names present. */
bool residue_rows_begin(ResidueRows *rows, Reader *reader, DataFrame *frame, bool has_chains,
                        Error *error);

/* Adds a row, whose name is its element. The residue's number goes on from `wrap` where it has
 * fallen from just under that to 0. */
bool residue_rows_add(ResidueRows *rows, Reader *reader, DataFrame *frame, const AtomLabel *label,
                      double number, double wrap, Error *error);

/* Reads the last row's position, from three fields side by side. */
bool residue_rows_place(DataFrame *frame, const Line *line, size_t first, size_t width, int power,
                        Error *error);

#endif
