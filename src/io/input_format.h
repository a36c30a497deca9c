/* What a user's file is taken to hold. */
#ifndef GRAVITTY_IO_INPUT_FORMAT_H
#define GRAVITTY_IO_INPUT_FORMAT_H

#include "base/error.h"

typedef enum InputFormat {
    INPUT_SCENE,
    INPUT_TABLE,
    INPUT_EDGES,
    INPUT_XYZ,
    INPUT_LAMMPS,
    INPUT_HORIZONS,
} InputFormat;

extern const char *const input_format_names[]; /* NULL-terminated. */

/* Whether the path, less any ".gz", ends with one of the endings, in any letter case. Each has a
 * space after it. */
bool path_has_ending(const char *path, const char *endings);

/* By its extension, which may have ".gz" after it. A table, unless that says otherwise. */
InputFormat input_format_of_path(const char *path);

bool input_format_named(const char *name, InputFormat *format, Error *error);

#endif
