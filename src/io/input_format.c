#include "io/input_format.h"

#include <string.h>
#include <strings.h>

#include "base/scalar.h"
#include "base/text.h"

const char *const input_format_names[] = {"scene",  "table",    "edges", "xyz",
                                          "lammps", "horizons", NULL};

static const char *const extensions[] = {
    [INPUT_SCENE] = ".ini ",
    [INPUT_TABLE] = "",
    [INPUT_EDGES] = ".edges .edgelist ",
    [INPUT_XYZ] = ".xyz .extxyz .allxyz .txyz .arc ",
    [INPUT_LAMMPS] = ".lammpstrj .dump ",
};

bool path_has_ending(const char *path, const char *endings)
{
    size_t length = strlen(path);
    length -= length >= 3 && strcasecmp(path + length - 3, ".gz") == 0 ? 3 : 0;
    for (size_t wanted; (wanted = strcspn(endings, " ")) > 0; endings += wanted + 1) {
        if (length >= wanted && strncasecmp(path + length - wanted, endings, wanted) == 0) {
            return true;
        }
    }
    return false;
}

InputFormat input_format_of_path(const char *path)
{
    for (InputFormat format = 0; format < COUNT_OF(extensions); format++) {
        if (path_has_ending(path, extensions[format])) {
            return format;
        }
    }
    return INPUT_TABLE;
}

bool input_format_named(const char *name, InputFormat *format, Error *error)
{
    size_t index;
    if (!text_to_choice(name, input_format_names, "input format", &index, error)) {
        return false;
    }
    *format = (InputFormat)index;
    return true;
}
