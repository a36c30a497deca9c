/* Names from a user's file, each kept once, safe to show, and at an address that never changes:
 * equal names are equal pointers, and another thread may read one while more are added. All zeros
 * is an empty set. */
#ifndef GRAVITTY_BASE_NAME_SET_H
#define GRAVITTY_BASE_NAME_SET_H

#include <stdint.h>

#include "base/error.h"

typedef struct NameBlock NameBlock;

typedef struct NameSet {
    const char **slots; /* A hash table. */
    size_t slot_count;
    size_t count;
    NameBlock *newest;
    size_t bytes;
} NameSet;

/* The set's copy of the `length` bytes at `text`, which are at most a line. NULL on failure. */
const char *name_set_add(NameSet *set, const char *text, size_t length, Error *error);

/* Frees what only adding needs. Nothing may be added afterwards. */
void name_set_seal(NameSet *set);

void name_set_release(NameSet *set);

/* Names that differ by one in their last byte differ by one here. */
uint32_t name_hash(const char *text, size_t length);

#endif
