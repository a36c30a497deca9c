/* Shared libraries that are loaded when first wanted, so that they are needed neither to build nor
 * to start. A library stays loaded until the program ends. Any thread may load one.
 *
 *     #define FOR_EACH_FUNCTION(X) X(crc32) X(adler32)
 *     #define ROW(name) LIBRARY_FUNCTION(Zlib, name)
 *     typedef struct Zlib { FOR_EACH_FUNCTION(LIBRARY_MEMBER) } Zlib;
 *     static const LibraryFunction functions[] = {FOR_EACH_FUNCTION(ROW) {0}};
 */
#ifndef GRAVITTY_BASE_LIBRARY_H
#define GRAVITTY_BASE_LIBRARY_H

#include "base/error.h"

/* A pointer to the function, of the type that its prototype has. */
#define LIBRARY_MEMBER(name) __typeof__(name) *name; /* NOLINT(bugprone-macro-parentheses) */
#define LIBRARY_FUNCTION(Table, name) {#name, offsetof(Table, name)},

typedef struct LibraryFunction {
    const char *name;
    size_t offset; /* Of its pointer in the table. */
} LibraryFunction;

typedef struct Library {
    const char *name;                 /* For messages: "HDF5". */
    const char *const *files;         /* In order of preference, with no folder. Ends with NULL. */
    const LibraryFunction *functions; /* Ends with zeros. */
    const char *remedy;               /* "install ..." */
} Library;

/* Fills `table` from the first file that loads and has every function. It looks where the system's
 * loader does, then in lib/ under each of: $CONDA_PREFIX, libraries/ beside the program, and
 * $XDG_DATA_HOME/gravitty. It never looks in the current folder. The error is a runtime one. */
bool library_load(const Library *library, void *table, Error *error);

#endif
