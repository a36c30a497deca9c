#include "app/save.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

bool save_new_file(const char *stem, const char *extension, const Buffer *bytes,
                   char name[PATH_MAX], Error *error)
{
    FILE *file;
    unsigned number = 0;
    do {
        snprintf(name, PATH_MAX, "%s-%03u.%s", stem, ++number, extension);
        file = fopen(name, "wxe");
    } while (!file && errno == EEXIST);
    if (!file) {
        return error_runtime(error, "%s: %s", name, strerror(errno));
    }
    const bool written = fwrite(bytes->bytes, 1, bytes->length, file) == bytes->length;
    if (fclose(file) != 0 || !written) {
        error_runtime(error, "%s: %s", name, strerror(errno));
        remove(name);
        return false;
    }
    return true;
}
