/* The kinds of file that people bring and that gravitty does not read. */
#ifndef GRAVITTY_IO_FOREIGN_H
#define GRAVITTY_IO_FOREIGN_H

#include "base/error.h"

/* Whether the path, less any ".gz" or the like, ends with one of the endings, in any letter case.
 * Each has a space after it, and NULL is none. */
bool path_has_ending(const char *path, const char *endings);

/* Whether the phrase is in the text, on a line that is no table's row or comment. NULL is not. */
bool text_has_phrase(const char *head, const char *phrase);

/* Fails, naming the kind and what to do, if the path or the file's first bytes show one of them.
 * A NUL follows the bytes. */
bool foreign_check(const char *path, const char *head, size_t length, Error *error);

#endif
