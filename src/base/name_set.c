#include "base/name_set.h"

#include <stdlib.h>
#include <string.h>

#include "base/bounds.h"
#include "base/text.h"

enum {
    BLOCK_BYTES = 2 * MAX_LINE_BYTES,
    FIRST_SLOT_COUNT = 64,
    /* So that an endless stream of new names cannot take all the memory there is. */
    MAX_MEBIBYTES = 256,
};

struct NameBlock {
    NameBlock *older;
    size_t used;
    char text[BLOCK_BYTES];
};

uint32_t name_hash(const char *text, size_t length)
{
    uint32_t hash = 0;
    for (size_t i = 0; i < length; i++) {
        hash = hash * 16777619U + (unsigned char)text[i];
    }
    return hash;
}

/* Where the name is, or else where it belongs. */
static const char **find_slot(const NameSet *set, const char *text, size_t length)
{
    const uint64_t scrambled = name_hash(text, length) * 0x9E3779B97F4A7C15U;
    for (size_t i = scrambled >> 32;; i++) {
        const char **slot = &set->slots[i & (set->slot_count - 1)];
        if (!*slot || (strncmp(*slot, text, length) == 0 && (*slot)[length] == '\0')) {
            return slot;
        }
    }
}

static bool grow_table(NameSet *set)
{
    NameSet grown = *set;
    grown.slot_count = set->slot_count > 0 ? 2 * set->slot_count : FIRST_SLOT_COUNT;
    grown.slots = (const char **)calloc(grown.slot_count, sizeof *grown.slots);
    if (!grown.slots) {
        return false;
    }
    for (size_t i = 0; i < set->slot_count; i++) {
        if (set->slots[i]) {
            *find_slot(&grown, set->slots[i], strlen(set->slots[i])) = set->slots[i];
        }
    }
    free((void *)set->slots);
    *set = grown;
    return true;
}

static bool make_room(NameSet *set, size_t length)
{
    if (!set->newest || set->newest->used + length >= BLOCK_BYTES) {
        NameBlock *block = malloc(sizeof *block);
        if (!block) {
            return false;
        }
        block->older = set->newest;
        block->used = 0;
        set->newest = block;
    }
    return 4 * set->count < 3 * set->slot_count || grow_table(set);
}

const char *name_set_add(NameSet *set, const char *text, size_t length, Error *error)
{
    if (length == 0) {
        return "";
    }
    const char *known = set->count > 0 ? *find_slot(set, text, length) : NULL;
    if (known) {
        return known;
    }
    if (set->bytes + set->slot_count * sizeof *set->slots > (size_t)MAX_MEBIBYTES << 20) {
        error_input(error, "the names are past the limit of %d MiB in all", MAX_MEBIBYTES);
        return NULL;
    }
    if (!make_room(set, length)) {
        error_no_memory(error);
        return NULL;
    }
    char *copy = memcpy(set->newest->text + set->newest->used, text, length);
    copy[length] = '\0';
    text_make_safe(copy);
    const char **slot = find_slot(set, copy, length);
    if (!*slot) {
        *slot = copy;
        set->count++;
        set->newest->used += length + 1;
        set->bytes += length + 1;
    }
    return *slot;
}

void name_set_seal(NameSet *set)
{
    free((void *)set->slots);
    set->slots = NULL;
}

void name_set_release(NameSet *set)
{
    while (set->newest) {
        NameBlock *older = set->newest->older;
        free(set->newest);
        set->newest = older;
    }
    free((void *)set->slots);
    *set = (NameSet){0};
}
