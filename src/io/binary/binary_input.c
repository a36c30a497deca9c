#include "io/binary/binary_input.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum {
    MAGIC_BYTES = 4
};

bool binary_input_check(LineReader *input, const char *title, Error *error)
{
    struct stat status;
    if (!input_state(input->input)->seekable || stat(input->name, &status) != 0) {
        return error_input(
            error, "%s cannot be read from a pipe or from standard input: name a file", title);
    }
    char stored[MAGIC_BYTES];
    FILE *file = fopen(input->name, "rb");
    const size_t count = file ? fread(stored, 1, sizeof stored, file) : 0;
    if (file) {
        fclose(file);
    }
    size_t length = 0;
    const char *head = count > 0 ? line_reader_peek(input, &length, error) : "";
    return (head && length >= count && memcmp(head, stored, count) == 0) ||
           error_input(error, "%s cannot be read while it is compressed: unpack it first", title);
}
