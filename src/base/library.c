#include "base/library.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

enum {
    PATH_BYTES = 4096
};

typedef struct Search {
    const Library *library;
    void *table;
    Error refusal; /* Why the first file that was there would not do. */
} Search;

static bool fill_table(Search *search, void *handle, const char *path)
{
    for (const LibraryFunction *row = search->library->functions; row->name; row++) {
        const void *address = dlsym(handle, row->name);
        if (!address) {
            if (!search->refusal.kind) {
                error_runtime(&search->refusal, "%.400s lacks %s", path, row->name);
            }
            return false;
        }
        memcpy((char *)search->table + row->offset, (const void *)&address, sizeof address);
    }
    return true;
}

static bool load_file(Search *search, const char *path)
{
    void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!handle) {
        const char *cause = dlerror();
        if (cause && !search->refusal.kind && path[0] == '/' && access(path, F_OK) == 0) {
            error_runtime(&search->refusal, "%.400s", cause);
        }
        return false;
    }
    if (fill_table(search, handle, path)) {
        return true;
    }
    dlclose(handle);
    return false;
}

/* On macOS it always does. Elsewhere a stray colon in LD_LIBRARY_PATH is enough. */
static bool loader_looks_in_current_folder(void)
{
#ifdef __APPLE__
    return true;
#else
    const char *entry = getenv("LD_LIBRARY_PATH");
    if (!entry || !entry[0]) {
        return false;
    }
    while (entry[0] == '/' && strchr(entry, ':')) {
        entry = strchr(entry, ':') + 1;
    }
    return entry[0] != '/';
#endif
}

static bool load_from_system(Search *search)
{
    for (const char *const *file = search->library->files; *file; file++) {
        if ((!loader_looks_in_current_folder() || access(*file, F_OK) != 0) &&
            load_file(search, *file)) {
            return true;
        }
    }
    return false;
}

static bool load_from_prefix(Search *search, const char *base, const char *below)
{
    for (const char *const *file = search->library->files; base && base[0] == '/' && *file;
         file++) {
        char path[PATH_BYTES];
        if (snprintf(path, sizeof path, "%s%s/lib/%s", base, below, *file) < PATH_BYTES &&
            load_file(search, path)) {
            return true;
        }
    }
    return false;
}

/* From malloc, or NULL. */
static char *program_path(void)
{
#ifdef __APPLE__
    char path[PATH_BYTES];
    uint32_t size = sizeof path;
    return _NSGetExecutablePath(path, &size) == 0 ? realpath(path, NULL) : NULL;
#else
    return realpath("/proc/self/exe", NULL);
#endif
}

/* The program may lie where anyone can write, as in /tmp, so the two must have one owner. */
static bool load_from_beside_program(Search *search)
{
    char *path = program_path();
    char prefix[PATH_BYTES];
    struct stat program;
    struct stat folder;
    const bool loaded = path && stat(path, &program) == 0 &&
                        snprintf(prefix, sizeof prefix, "%.*s/libraries",
                                 (int)(strrchr(path, '/') - path), path) < PATH_BYTES &&
                        lstat(prefix, &folder) == 0 && folder.st_uid == program.st_uid &&
                        load_from_prefix(search, prefix, "");
    free(path);
    return loaded;
}

static bool load_from_data_home(Search *search)
{
    const char *data = getenv("XDG_DATA_HOME");
    return data && data[0] == '/'
               ? load_from_prefix(search, data, "/gravitty")
               : load_from_prefix(search, getenv("HOME"), "/.local/share/gravitty");
}

bool library_load(const Library *library, void *table, Error *error)
{
    Search search = {.library = library, .table = table};
    if (load_from_system(&search) || load_from_prefix(&search, getenv("CONDA_PREFIX"), "") ||
        load_from_beside_program(&search) || load_from_data_home(&search)) {
        return true;
    }
    if (search.refusal.kind) {
        return error_runtime(error, "this needs the %s library, but %s: %s", library->name,
                             search.refusal.message, library->remedy);
    }
    return error_runtime(error, "this needs the %s library, which was not found: %s", library->name,
                         library->remedy);
}
