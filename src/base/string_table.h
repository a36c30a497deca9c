/* Strings from a user's file, each kept once and numbered in the order in which they came. Their
 * addresses never change, so equal strings are equal pointers, and another thread may read one
 * while more are added. All zeros is an empty table. */
#ifndef GRAVITTY_BASE_STRING_TABLE_H
#define GRAVITTY_BASE_STRING_TABLE_H

#include <stdint.h>

#include "base/error.h"
#include "base/memory.h"

#define NO_STRING UINT32_MAX

typedef struct StringTable {
    LIST_OF(char *) strings;
    LIST_OF(uint32_t) slots; /* A hash table of their numbers. */
    struct StringBlock *newest;
    size_t bytes;
} StringTable;

/* The number of the `length` bytes at `text`, which are at most a line, added if they are new.
 * NO_STRING on failure. */
uint32_t string_table_add(StringTable *table, const char *text, size_t length, Error *error);

/* The table's copy of the same, made safe to show; NULL on failure. */
const char *string_table_intern(StringTable *table, const char *text, size_t length, Error *error);

/* NO_STRING if it is not there. */
uint32_t string_table_find(const StringTable *table, const char *text, size_t length);

/* Call it after changing or removing strings in place. */
void string_table_reindex(StringTable *table);

/* Frees all but the strings themselves. Only a release may follow. */
void string_table_seal(StringTable *table);
void string_table_release(StringTable *table);

/* Strings that differ by one in their last byte differ by one here. */
uint32_t string_hash(const char *text, size_t length);

#endif
