/* The elements behind the atom names of force fields, where CA is a carbon and HW1 a hydrogen. */
#ifndef GRAVITTY_IO_TRAJECTORY_ATOM_NAMES_H
#define GRAVITTY_IO_TRAJECTORY_ATOM_NAMES_H

#include "io/body_table.h"

/* Whether these atoms are named as in a force field, so that CA is no calcium. */
bool atom_names_are_types(const TableBodyList *atoms);

/* Gives each atom that has such a name the symbol of its element. `are_types` is the above. */
bool atom_names_resolve(TableBodyList *atoms, bool are_types, NameSet *names, Error *error);

#endif
