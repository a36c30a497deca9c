/* The serial numbers of a PDB file's atoms, and the CONECT records that refer to them. */
#ifndef GRAVITTY_IO_TRAJECTORY_PDB_SERIALS_H
#define GRAVITTY_IO_TRAJECTORY_PDB_SERIALS_H

#include "io/trajectory/atom_rows.h"

typedef LIST_OF(uint64_t) SerialPairs; /* Each has two numbers of 32 bits. */

/* The whole number in a field of this width, in decimal or in hybrid-36; NaN for any other. */
double pdb_whole_number(Word field, int width);

/* Adds the pairs of a CONECT record. */
bool pdb_read_conect(const Line *line, SerialPairs *pairs, Error *error);

/* The frame's ids are serials, or NaN where there is none. Gives it the pairs as bonds. If any
 * serial is missing or comes twice, each id is then made at least one more than the last. */
bool pdb_settle_serials(DataFrame *frame, const SerialPairs *pairs, SerialPairs *scratch,
                        Error *error);

#endif
