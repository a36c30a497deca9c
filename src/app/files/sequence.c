#include "app/files/sequence.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_DIGITS = 20
};

bool sequence_parse(NumberedName *sequence, const char *path, Error *error)
{
    *sequence = (NumberedName){0};
    if (strlen(path) + MAX_DIGITS >= PATH_MAX) {
        return error_input(error, "the output's name is too long");
    }
    for (const char *percent = path; (percent = strchr(percent, '%')); percent++) {
        const char *letter = percent + 1 + strspn(percent + 1, "0123456789");
        if (*letter != 'd' || (isalpha((unsigned char)letter[1]) && percent[1] != '0')) {
            continue;
        }
        if (sequence->pattern) {
            return error_input(error, "%s: only one %%d may number the frames", path);
        }
        const unsigned long digits = strtoul(percent + 1, NULL, 10);
        if (digits > MAX_DIGITS) {
            return error_input(error, "%s: a frame number has at most %d digits", path, MAX_DIGITS);
        }
        *sequence = (NumberedName){path, (int)(percent - path), (int)digits, letter + 1};
    }
    return true;
}

void sequence_name(const NumberedName *sequence, uint64_t frame, char name[PATH_MAX])
{
    snprintf(name, PATH_MAX, "%.*s%0*" PRIu64 "%s", sequence->prefix_length, sequence->pattern,
             sequence->digits, frame, sequence->suffix);
}
