/* The names, residues and bonds of one file, given to each frame of another. The atoms of both are
 * paired in the order of their files, or by rank of id where LAMMPS may have shuffled them. */
#ifndef GRAVITTY_IO_TRAJECTORY_TOPOLOGY_H
#define GRAVITTY_IO_TRAJECTORY_TOPOLOGY_H

#include "io/reader.h"

typedef struct Topology Topology;

/* Reads the first frame of a file of any format. Errors name the file. */
Topology *topology_open(const char *path, Warnings *warnings, Error *error);
void topology_destroy(Topology *topology);

/* For a frame that `reader` has just read. Its texts then last only as long as the topology. The
 * error names both files. */
bool topology_apply(Topology *topology, Reader *reader, DataFrame *frame, Error *error);

/* Which of several files is meant as the topology of the others: the only one of a format that
 * describes molecules. `count` if there is none. */
size_t topology_among(const char *const *paths, size_t count);

#endif
