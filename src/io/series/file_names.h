/* The names of numbered files. A name is a run of tokens: numbers, words, and single other bytes.
 */
#ifndef GRAVITTY_IO_SERIES_FILE_NAMES_H
#define GRAVITTY_IO_SERIES_FILE_NAMES_H

#include <stdbool.h>
#include <stddef.h>

/* The length of the token at `text`; 0 at its end. */
size_t name_token_length(const char *text);

size_t name_token_count(const char *name);

/* As strcmp, but numbers go by their values: dump.20 comes before dump.100. */
int name_compare(const char *first, const char *second);

/* Whether they differ only in their numbers. */
bool names_are_alike(const char *first, const char *second);

#endif
