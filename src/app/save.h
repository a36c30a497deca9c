/* Keeping what the user asks for during a live show. */
#ifndef GRAVITTY_APP_SAVE_H
#define GRAVITTY_APP_SAVE_H

#include <limits.h>

#include "base/buffer.h"

/* Writes `bytes` to the first of STEM-001.EXTENSION, STEM-002.EXTENSION... that the current
 * folder does not hold, and tells its name. Leaves nothing behind on failure. */
bool save_new_file(const char *stem, const char *extension, const Buffer *bytes,
                   char name[PATH_MAX], Error *error);

#endif
