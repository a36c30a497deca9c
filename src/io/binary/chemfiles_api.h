/* As much of the C interface of chemfiles 0.10 as we use, so that neither the library nor its
 * headers are needed to build. A status other than 0, or NULL, is a failure. */
#ifndef GRAVITTY_IO_BINARY_CHEMFILES_API_H
#define GRAVITTY_IO_BINARY_CHEMFILES_API_H

#include <stdint.h>

#include "base/library.h"

typedef struct ChflTrajectory ChflTrajectory;
typedef struct ChflFrame ChflFrame;
typedef struct ChflTopology ChflTopology;
typedef struct ChflAtom ChflAtom;
typedef struct ChflResidue ChflResidue;
typedef struct ChflCell ChflCell;
typedef struct ChflProperty ChflProperty;

const char *chfl_last_error(void);
void chfl_free(const void *object);
ChflTrajectory *chfl_trajectory_with_format(const char *path, char mode, const char *format);
ChflTrajectory *chfl_trajectory_memory_reader(const char *text, uint64_t size, const char *format);
int chfl_trajectory_nsteps(ChflTrajectory *trajectory, uint64_t *count);
int chfl_trajectory_read_step(ChflTrajectory *trajectory, uint64_t step, ChflFrame *frame);
ChflFrame *chfl_frame(void);
int chfl_frame_positions(ChflFrame *frame, double (**positions)[3], uint64_t *count);
int chfl_frame_velocities(ChflFrame *frame, double (**velocities)[3], uint64_t *count);
int chfl_frame_has_velocities(const ChflFrame *frame, bool *has_velocities);
ChflProperty *chfl_frame_get_property(const ChflFrame *frame, const char *name);
int chfl_property_get_double(const ChflProperty *property, double *value);
int chfl_property_get_string(const ChflProperty *property, char *text, uint64_t room);
ChflCell *chfl_cell_from_frame(ChflFrame *frame);
int chfl_cell_matrix(const ChflCell *cell, double columns[3][3]);
ChflAtom *chfl_atom_from_frame(ChflFrame *frame, uint64_t index);
int chfl_atom_name(const ChflAtom *atom, char *text, uint64_t room);
int chfl_atom_type(const ChflAtom *atom, char *text, uint64_t room);
int chfl_atom_mass(const ChflAtom *atom, double *mass);
int chfl_atom_charge(const ChflAtom *atom, double *charge);
const ChflTopology *chfl_topology_from_frame(const ChflFrame *frame);
int chfl_topology_bonds_count(const ChflTopology *topology, uint64_t *count);
int chfl_topology_bonds(const ChflTopology *topology, uint64_t (*pairs)[2], uint64_t count);
int chfl_topology_residues_count(const ChflTopology *topology, uint64_t *count);
const ChflResidue *chfl_residue_for_atom(const ChflTopology *topology, uint64_t atom);
int chfl_residue_id(const ChflResidue *residue, int64_t *id);
int chfl_residue_name(const ChflResidue *residue, char *text, uint64_t room);
ChflProperty *chfl_residue_get_property(const ChflResidue *residue, const char *name);

/* clang-format off */
#define FOR_EACH_CHEMFILES_FUNCTION(X) \
    X(chfl_last_error) X(chfl_free) X(chfl_trajectory_with_format) \
    X(chfl_trajectory_memory_reader) X(chfl_trajectory_nsteps) X(chfl_trajectory_read_step) \
    X(chfl_frame) X(chfl_frame_positions) X(chfl_frame_velocities) X(chfl_frame_has_velocities) \
    X(chfl_frame_get_property) X(chfl_property_get_double) X(chfl_property_get_string) \
    X(chfl_cell_from_frame) X(chfl_cell_matrix) X(chfl_atom_from_frame) X(chfl_atom_name) \
    X(chfl_atom_type) X(chfl_atom_mass) X(chfl_atom_charge) X(chfl_topology_from_frame) \
    X(chfl_topology_bonds_count) X(chfl_topology_bonds) X(chfl_topology_residues_count) \
    X(chfl_residue_for_atom) X(chfl_residue_id) X(chfl_residue_name) X(chfl_residue_get_property)
/* clang-format on */

typedef struct Chemfiles {
    FOR_EACH_CHEMFILES_FUNCTION(LIBRARY_MEMBER)
} Chemfiles;

#endif
