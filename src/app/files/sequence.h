/* Output names that number their frames, such as frame-%05d.png. The name is never used as a
 * format string: any other % in it is just a character. So is one that runs on into a word, as in
 * 50%done.png and my%20data.png, unless its width begins with 0. */
#ifndef GRAVITTY_APP_FILES_SEQUENCE_H
#define GRAVITTY_APP_FILES_SEQUENCE_H

#include <limits.h>
#include <stdint.h>

#include "base/error.h"

typedef struct NumberedName {
    const char *pattern; /* Borrowed. NULL when the name holds no number. */
    int prefix_length;
    int digits;
    const char *suffix;
} NumberedName;

bool sequence_parse(NumberedName *sequence, const char *path, Error *error);

void sequence_name(const NumberedName *sequence, uint64_t frame, char name[PATH_MAX]);

#endif
