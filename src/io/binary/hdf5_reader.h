/* A snapshot is one frame, and the reader finds all of its parts from the name of any one. */
#ifndef GRAVITTY_IO_BINARY_HDF5_READER_H
#define GRAVITTY_IO_BINARY_HDF5_READER_H

#include <stdbool.h>

/* Whether two files, by their names, may be of one snapshot: NAME.0.hdf5 and NAME.1.hdf5, or either
 * and SWIFT's NAME.hdf5, which is a view of them all. */
bool hdf5_names_match(const char *first, const char *second);

/* Whether the file's header says that it is one part of several. A fault comes out later. */
bool hdf5_is_part(const char *path);

#endif
