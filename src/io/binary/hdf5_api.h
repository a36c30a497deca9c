/* As much of HDF5's C interface as we use. It is the same from 1.10 to 2.0, so neither the library
 * nor its headers are needed to build. A negative result is a failure. */
#ifndef GRAVITTY_IO_BINARY_HDF5_API_H
#define GRAVITTY_IO_BINARY_HDF5_API_H

#include <stdint.h>
#include <sys/types.h>

#include "base/library.h"

typedef int64_t Hid;

enum {
    H5_DEFAULT = 0, /* Also all of a dataspace, the current error stack, and read-only access. */
    H5_INTEGER = 0,
    H5_FLOAT = 1,
    H5_VIRTUAL_LAYOUT = 3,
    H5_MAX_RANK = 32,
};

typedef struct Hdf5Fault {
    Hid numbers[3];
    unsigned line;
    const char *function;
    const char *file;
    const char *description;
} Hdf5Fault;

typedef struct Hdf5GroupInfo {
    int storage;
    uint64_t link_count;
    int64_t unused[2];
} Hdf5GroupInfo;

/* NOLINTBEGIN(readability-identifier-naming) */
extern Hid H5T_NATIVE_DOUBLE_g;
extern Hid H5T_NATIVE_UINT64_g;
extern Hid H5T_NATIVE_INT64_g;
int H5open(void);
int H5Eset_auto2(Hid stack, int (*report)(Hid, void *), void *context);
int H5Ewalk2(Hid stack, int direction, int (*visit)(unsigned, const Hdf5Fault *, void *),
             void *context);
Hid H5Fopen(const char *path, unsigned flags, Hid access);
int H5Idec_ref(Hid object);
Hid H5Oopen(Hid place, const char *name, Hid access);
int H5Iget_type(Hid object);
int H5Gget_info(Hid group, Hdf5GroupInfo *info);
int H5Lexists(Hid place, const char *name, Hid access);
ssize_t H5Lget_name_by_idx(Hid place, const char *group, int index, int order, uint64_t number,
                           char *name, size_t room, Hid access);
int H5Aexists(Hid object, const char *name);
Hid H5Aopen(Hid object, const char *name, Hid access);
Hid H5Aget_space(Hid attribute);
int H5Aread(Hid attribute, Hid type, void *values);
Hid H5Dget_space(Hid dataset);
Hid H5Dget_type(Hid dataset);
Hid H5Dget_create_plist(Hid dataset);
uint64_t H5Dget_storage_size(Hid dataset);
int H5Dread(Hid dataset, Hid type, Hid memory_space, Hid file_space, Hid transfer, void *values);
int H5Pget_layout(Hid properties);
int H5Pget_virtual_count(Hid properties, size_t *count);
ssize_t H5Pget_virtual_filename(Hid properties, size_t index, char *name, size_t room);
int H5Sget_simple_extent_dims(Hid space, uint64_t *sizes, uint64_t *limits);
int64_t H5Sget_simple_extent_npoints(Hid space);
int H5Tget_class(Hid type);
int H5Tget_sign(Hid type);
size_t H5Tget_size(Hid type);
/* NOLINTEND(readability-identifier-naming) */

/* clang-format off */
#define FOR_EACH_HDF5_SYMBOL(X) \
    X(H5T_NATIVE_DOUBLE_g) X(H5T_NATIVE_UINT64_g) X(H5T_NATIVE_INT64_g) X(H5open) \
    X(H5Eset_auto2) X(H5Ewalk2) X(H5Fopen) X(H5Idec_ref) X(H5Oopen) X(H5Iget_type) \
    X(H5Gget_info) X(H5Lexists) X(H5Lget_name_by_idx) X(H5Aexists) X(H5Aopen) X(H5Aget_space) \
    X(H5Aread) X(H5Dget_space) X(H5Dget_type) X(H5Dget_create_plist) X(H5Dget_storage_size) \
    X(H5Dread) X(H5Pget_layout) X(H5Pget_virtual_count) X(H5Pget_virtual_filename) \
    X(H5Sget_simple_extent_dims) X(H5Sget_simple_extent_npoints) X(H5Tget_class) \
    X(H5Tget_sign) X(H5Tget_size)
/* clang-format on */

typedef struct Hdf5 {
    FOR_EACH_HDF5_SYMBOL(LIBRARY_MEMBER)
} Hdf5;

#endif
