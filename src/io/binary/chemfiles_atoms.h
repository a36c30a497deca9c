/* Sends what chemfiles knows of a frame's atoms from a worker, in the columns that a PDB file gets,
 * and their bonds. */
#ifndef GRAVITTY_IO_BINARY_CHEMFILES_ATOMS_H
#define GRAVITTY_IO_BINARY_CHEMFILES_ATOMS_H

#include "io/binary/chemfiles_api.h"

/* `by_mass`: the types are a force field's, and the masses tell the elements. `among_others`: the
 * file has other frames, which may have charges though this has none. */
bool chemfiles_send_atoms(const Chemfiles *api, ChflFrame *frame, size_t count, bool by_mass,
                          bool among_others, Error *error);

#endif
