/* The elements behind the atom names of force fields, where CA is a carbon and HW1 a hydrogen. */
#ifndef GRAVITTY_IO_TRAJECTORY_ATOM_NAMES_H
#define GRAVITTY_IO_TRAJECTORY_ATOM_NAMES_H

#include "base/string_table.h"
#include "io/data_frame.h"

/* Whether these atoms are named as in a force field, so that CA is no calcium. */
bool atom_names_are_types(const DataFrame *atoms);

/* Gives each atom that has such a name the symbol of its element. */
bool atom_names_resolve(DataFrame *atoms, StringTable *names, Error *error);

/* The symbol, as chemists write it, that a field for the element holds; or NULL. */
const char *atom_symbol_stated(const char *field);

/* The symbol of an atom's element: CA is a carbon in ALA, and calcium in CA. What is of no element,
 * as a virtual site or a coarse-grained bead, keeps its name, or is X if that spells a symbol. */
const char *atom_name_element(const char *name, const char *residue);

#endif
