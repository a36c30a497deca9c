#include "scene/input_format.h"

#include <string.h>
#include <strings.h>

#include "base/scalar.h"
#include "base/text.h"

const char *const input_format_names[] = {"scene", "table", "edges", "xyz", "lammps", NULL};

static const struct {
    const char *extension;
    InputFormat format;
} extensions[] = {
    {".ini", INPUT_SCENE},   {".edges", INPUT_EDGES}, {".edgelist", INPUT_EDGES},
    {".xyz", INPUT_XYZ},     {".extxyz", INPUT_XYZ},  {".lammpstrj", INPUT_LAMMPS},
    {".dump", INPUT_LAMMPS},
};

static bool has_ending(const char *text, size_t length, const char *ending)
{
    const size_t wanted = strlen(ending);
    return length >= wanted && strncasecmp(text + length - wanted, ending, wanted) == 0;
}

InputFormat input_format_of_path(const char *path)
{
    size_t length = strlen(path);
    length -= has_ending(path, length, ".gz") ? strlen(".gz") : 0;
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (has_ending(path, length, extensions[i].extension)) {
            return extensions[i].format;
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
