#include "io/binary/hdf5_file.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "io/binary/worker.h"

/* A tenth of the rate at which a slow machine unpacks and converts, and the copies that it needs.
 */
#define BYTES_PER_SECOND 20e6
#define COPIES 3.0

enum {
    H5_DATASET = 5,
    CAUSE_BYTES = 200,
};

#define SYMBOL(name) LIBRARY_FUNCTION(Hdf5, name)

/* 1.8 has other types, but also lacks the functions for virtual datasets. */
static const Library library = {
    .name = "HDF5",
    .files =
        (const char *const[]){"libhdf5_serial.so.103", "libhdf5_serial.so.310",
                              "libhdf5_serial.so.320", "libhdf5_serial.so.100", "libhdf5_serial.so",
                              "libhdf5.so.320", "libhdf5.so.310", "libhdf5.so.200",
                              "libhdf5.so.103", "libhdf5.so", "libhdf5.dylib", NULL},
    .functions = (const LibraryFunction[]){FOR_EACH_HDF5_SYMBOL(SYMBOL){0}},
    .remedy = "install it (Debian's libhdf5-dev), load its module, or run: conda create -p "
              "~/.local/share/gravitty -c conda-forge hdf5 chemfiles-lib",
};

bool hdf5_load(Hdf5 *api, Error *error)
{
    return library_load(&library, api, error);
}

/* The innermost comes first. What follows a colon or a comma is of use only to HDF5's authors. */
static int note_cause(unsigned depth, const Hdf5Fault *fault, void *cause)
{
    if (fault->description && (depth == 0 || strstr(fault->description, "filter '"))) {
        snprintf(cause, CAUSE_BYTES, "%.*s", (int)strcspn(fault->description, ":,\n"),
                 fault->description);
    }
    return 0;
}

/* After a call that failed. */
static bool refuse(const Hdf5 *api, const char *what, Error *error)
{
    char cause[CAUSE_BYTES] = "no cause is given";
    api->H5Ewalk2(H5_DEFAULT, 0, note_cause, cause);
    if (strstr(cause, "truncated")) {
        return error_input(error, "the file is cut short");
    }
    if (strstr(cause, "signature not found")) {
        return error_input(error, "this is not an HDF5 file");
    }
    if (strstr(cause, "not registered")) {
        return error_input(error, "%s is packed by a filter that HDF5_PLUGIN_PATH lacks (%s)", what,
                           cause);
    }
    return error_input(error, "the file is damaged: %s cannot be read (%s)", what, cause);
}

bool hdf5_open_file(const Hdf5 *api, const char *path, Hdf5Object *file, Error *error)
{
    /* Clusters' file systems often have no locks, and a reader needs none. */
    setenv("HDF5_USE_FILE_LOCKING", "FALSE", 0);
    worker_allow(0.0, 0.0);
    api->H5open();
    api->H5Eset_auto2(H5_DEFAULT, NULL, NULL);
    *file = (Hdf5Object){api, path, api->H5Fopen(path, H5_DEFAULT, H5_DEFAULT)};
    return file->id > 0 || refuse(api, "its start", error);
}

bool hdf5_open_member(Hdf5Object group, const char *name, Hdf5Object *member, Error *error)
{
    *member = group;
    member->id = group.id > 0 ? group.api->H5Lexists(group.id, name, H5_DEFAULT) : 0;
    member->id = member->id > 0 ? group.api->H5Oopen(group.id, name, H5_DEFAULT) : member->id;
    return member->id >= 0 || refuse(group.api, name, error);
}

static void release(const Hdf5 *api, Hid id)
{
    if (id > 0) {
        api->H5Idec_ref(id);
    }
}

void hdf5_close(Hdf5Object object)
{
    release(object.api, object.id);
}

bool hdf5_member_name(Hdf5Object group, uint64_t index, char *name, size_t room, Error *error)
{
    Hdf5GroupInfo info;
    name[0] = '\0';
    return (group.api->H5Gget_info(group.id, &info) >= 0 &&
            (index >= info.link_count ||
             group.api->H5Lget_name_by_idx(group.id, ".", 0, 0, index, name, room, 0) > 0)) ||
           refuse(group.api, "the list of fields", error);
}

int hdf5_read_attribute(Hdf5Object object, const char *name, double *values, int room, Error *error)
{
    const Hdf5 *api = object.api;
    const int exists = object.id > 0 ? api->H5Aexists(object.id, name) : 0;
    if (exists == 0) {
        return 0;
    }
    const Hid attribute = exists > 0 ? api->H5Aopen(object.id, name, H5_DEFAULT) : -1;
    const Hid space = attribute > 0 ? api->H5Aget_space(attribute) : -1;
    int64_t count = space > 0 ? api->H5Sget_simple_extent_npoints(space) : -1;
    if (count > room) {
        error_input(error, "%s has more than %d values", name, room);
        count = -1;
    } else if (count < 0 || api->H5Aread(attribute, *api->H5T_NATIVE_DOUBLE_g, values) < 0) {
        refuse(api, name, error);
        count = -1;
    }
    release(api, space);
    release(api, attribute);
    return (int)count;
}

bool hdf5_shape(Hdf5Object dataset, const char *name, Hdf5Shape *shape, Error *error)
{
    const Hdf5 *api = dataset.api;
    *shape = (Hdf5Shape){0};
    if (dataset.id <= 0 || api->H5Iget_type(dataset.id) != H5_DATASET) {
        return true;
    }
    uint64_t sizes[H5_MAX_RANK] = {0, 1, 1};
    const Hid space = api->H5Dget_space(dataset.id);
    const int rank = space > 0 ? api->H5Sget_simple_extent_dims(space, sizes, NULL) : -1;
    const Hid type = rank >= 0 ? api->H5Dget_type(dataset.id) : -1;
    const int class = type > 0 ? api->H5Tget_class(type) : -1;
    const bool known = class >= 0 || refuse(api, name, error);
    if (known && class <= H5_FLOAT && rank <= 3 && (sizes[1] | sizes[2]) <= UINT32_MAX) {
        const bool whole = class == H5_INTEGER;
        *shape = (Hdf5Shape){sizes[0], sizes[1] * sizes[2], whole ? api->H5Tget_size(type) : 0,
                             whole && api->H5Tget_sign(type) > 0};
    }
    release(api, type);
    release(api, space);
    return known;
}

static void *read_all(Hdf5Object dataset, const char *name, Hdf5Shape shape, Hid type, Error *error)
{
    const size_t bytes = (size_t)(shape.rows * shape.width) * sizeof(double);
    worker_allow((double)bytes / BYTES_PER_SECOND, COPIES * (double)bytes);
    void *values = calloc(1, bytes);
    if (!values) {
        error_no_memory(error);
    } else if (dataset.api->H5Dread(dataset.id, type, H5_DEFAULT, H5_DEFAULT, 0, values) < 0) {
        refuse(dataset.api, name, error);
        free(values);
        return NULL;
    }
    return values;
}

double *hdf5_read_reals(Hdf5Object dataset, const char *name, Hdf5Shape shape, Error *error)
{
    return read_all(dataset, name, shape, *dataset.api->H5T_NATIVE_DOUBLE_g, error);
}

uint64_t *hdf5_read_wholes(Hdf5Object dataset, const char *name, Hdf5Shape shape, Error *error)
{
    const Hdf5 *api = dataset.api;
    return read_all(dataset, name, shape,
                    shape.is_signed ? *api->H5T_NATIVE_INT64_g : *api->H5T_NATIVE_UINT64_g, error);
}

/* HDF5 looks for a source by its own name, and beside the file that refers to it. */
static bool check_source(Hdf5Object dataset, const char *source, Error *error)
{
    const char *slash = strrchr(dataset.path, '/');
    const char *tail = source[0] == '/' ? strrchr(source, '/') + 1 : source;
    char beside[2 * PATH_MAX];
    snprintf(beside, sizeof beside, "%.*s%s", slash ? (int)(slash + 1 - dataset.path) : 0,
             dataset.path, tail);
    const char *path = access(beside, F_OK) == 0 ? beside : source;
    Hdf5Object file = {0};
    if (strcmp(source, ".") == 0) {
        return true;
    }
    if (access(path, R_OK) != 0) {
        return error_input(error, "its data is in %.400s, which is missing", beside);
    }
    if (!hdf5_open_file(dataset.api, path, &file, error)) {
        return error_locate(error, path, 0);
    }
    hdf5_close(file);
    return true;
}

bool hdf5_check_stored(Hdf5Object dataset, const char *name, Error *error)
{
    const Hdf5 *api = dataset.api;
    const Hid properties = api->H5Dget_create_plist(dataset.id);
    size_t count = 0;
    bool stored = properties > 0 || refuse(api, name, error);
    if (stored && api->H5Pget_layout(properties) == H5_VIRTUAL_LAYOUT) {
        api->H5Pget_virtual_count(properties, &count);
    }
    for (size_t i = 0; stored && i < count; i++) {
        char source[PATH_MAX] = "";
        api->H5Pget_virtual_filename(properties, i, source, sizeof source);
        stored = check_source(dataset, source, error);
    }
    release(api, properties);
    return stored && (count > 0 || api->H5Dget_storage_size(dataset.id) > 0 ||
                      error_input(error, "the file is unfinished: %s was never written", name));
}
