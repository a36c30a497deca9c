/* The columns of the Atoms section of a LAMMPS data file, which follow from its atom style. */
#ifndef GRAVITTY_IO_TRAJECTORY_LAMMPS_STYLES_H
#define GRAVITTY_IO_TRAJECTORY_LAMMPS_STYLES_H

#include "io/trajectory/atom_rows.h"

typedef struct LammpsStyle LammpsStyle;

/* By the first word of the section's comment; or NULL. */
const LammpsStyle *lammps_style_named(const char *comment);

/* Adds the fields of rows like this first one. Without a style, it must tell which it has. */
bool lammps_style_begin(const LammpsStyle *style, const char *row, size_t type_count,
                        AtomRows *rows, Reader *reader, DataFrame *frame, Error *error);

#endif
