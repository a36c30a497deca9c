/* Numbers out of an HDF5 file. Only the loading may be done outside a worker. Errors name no file.
 */
#ifndef GRAVITTY_IO_BINARY_HDF5_FILE_H
#define GRAVITTY_IO_BINARY_HDF5_FILE_H

#include "io/binary/hdf5_api.h"

bool hdf5_load(Hdf5 *api, Error *error);

/* A file, a group or a dataset. */
typedef struct Hdf5Object {
    const Hdf5 *api;
    const char *path; /* Of its file. */
    Hid id;           /* 0 for one that is absent. */
} Hdf5Object;

bool hdf5_open_file(const Hdf5 *api, const char *path, Hdf5Object *file, Error *error);

/* It is no failure that the member is absent. */
bool hdf5_open_member(Hdf5Object group, const char *name, Hdf5Object *member, Error *error);
void hdf5_close(Hdf5Object object);

/* The members of a group, by name. Past the last, `name` is "". */
bool hdf5_member_name(Hdf5Object group, uint64_t index, char *name, size_t room, Error *error);

/* Reads up to `room` numbers, and returns how many. An absent attribute leaves `values` alone. -1
 * is a failure. */
int hdf5_read_attribute(Hdf5Object object, const char *name, double *values, int room,
                        Error *error);

/* The shape of a dataset. For what is no list or table of numbers, all is 0. */
typedef struct Hdf5Shape {
    uint64_t rows;
    uint64_t width;
    size_t integer_bytes; /* 0 for reals. */
    bool is_signed;
} Hdf5Shape;

bool hdf5_shape(Hdf5Object dataset, const char *name, Hdf5Shape *shape, Error *error);

/* All of a dataset of this shape, from malloc; or NULL. Whole numbers keep their bits. */
double *hdf5_read_reals(Hdf5Object dataset, const char *name, Hdf5Shape shape, Error *error);
uint64_t *hdf5_read_wholes(Hdf5Object dataset, const char *name, Hdf5Shape shape, Error *error);

/* Fails if the dataset was never written, or lies in files that are not there. HDF5 would give
 * zeros for either. */
bool hdf5_check_stored(Hdf5Object dataset, const char *name, Error *error);

#endif
