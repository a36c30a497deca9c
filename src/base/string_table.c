#include "base/string_table.h"

#include <stdlib.h>
#include <string.h>

#include "base/bounds.h"
#include "base/scalar.h"
#include "base/text.h"

enum {
    BLOCK_BYTES = 2 * MAX_LINE_BYTES,
    FIRST_SLOT_COUNT = 64,
    /* So that an endless stream of new names cannot take all the memory there is. */
    MAX_MEBIBYTES = 256,
};

typedef struct StringBlock {
    struct StringBlock *older;
    size_t used;
    char text[BLOCK_BYTES];
} StringBlock;

uint32_t string_hash(const char *text, size_t length)
{
    uint32_t hash = 0;
    for (size_t i = 0; i < length; i++) {
        hash = hash * 16777619U + (unsigned char)text[i];
    }
    return hash;
}

/* Where the string is, or else where it belongs. Names such as n1, n2, n3 hash to a run, which the
 * golden ratio scatters. */
static uint32_t *find_slot(const StringTable *table, const char *text, size_t length)
{
    for (size_t i = string_hash(text, length) * 0x9E3779B97F4A7C15U >> 32;; i++) {
        uint32_t *slot = &table->slots.items[i & (table->slots.count - 1)];
        const char *held = *slot == NO_STRING ? NULL : table->strings.items[*slot];
        if (!held || (strncmp(held, text, length) == 0 && held[length] == '\0')) {
            return slot;
        }
    }
}

uint32_t string_table_find(const StringTable *table, const char *text, size_t length)
{
    return table->slots.count > 0 ? *find_slot(table, text, length) : NO_STRING;
}

void string_table_reindex(StringTable *table)
{
    memset(table->slots.items, UINT8_MAX, table->slots.count * sizeof(uint32_t));
    for (uint32_t i = 0; i < table->strings.count; i++) {
        *find_slot(table, table->strings.items[i], strlen(table->strings.items[i])) = i;
    }
}

static bool make_room(StringTable *table, size_t length)
{
    if (!table->newest || table->newest->used + length >= BLOCK_BYTES) {
        StringBlock *block = malloc(sizeof *block);
        if (!block) {
            return false;
        }
        block->older = table->newest;
        block->used = 0;
        table->newest = block;
    }
    if (4 * table->strings.count >= 3 * table->slots.count) {
        const size_t slots = max_size(2 * table->slots.count, FIRST_SLOT_COUNT);
        if (!LIST_RESIZE(&table->slots, slots)) {
            return false;
        }
        string_table_reindex(table);
    }
    return LIST_RESERVE(&table->strings, table->strings.count + 1);
}

static uint32_t add(StringTable *table, const char *text, size_t length, bool safe, Error *error)
{
    const uint32_t known = string_table_find(table, text, length);
    if (known != NO_STRING) {
        return known;
    }
    if (table->bytes > (size_t)MAX_MEBIBYTES << 20) {
        error_input(error, "the names are past the limit of %d MiB in all", MAX_MEBIBYTES);
        return NO_STRING;
    }
    if (!make_room(table, length)) {
        error_no_memory(error);
        return NO_STRING;
    }
    char *copy = memcpy(table->newest->text + table->newest->used, text, length);
    copy[length] = '\0';
    if (safe) {
        text_make_safe(copy);
    }
    uint32_t *slot = find_slot(table, copy, length);
    if (*slot == NO_STRING) {
        *slot = (uint32_t)table->strings.count;
        table->strings.items[table->strings.count++] = copy;
        table->newest->used += length + 1;
        table->bytes += length + 1 + sizeof copy;
    }
    return *slot;
}

uint32_t string_table_add(StringTable *table, const char *text, size_t length, Error *error)
{
    return add(table, text, length, false, error);
}

const char *string_table_intern(StringTable *table, const char *text, size_t length, Error *error)
{
    const uint32_t number = length > 0 ? add(table, text, length, true, error) : 0;
    return length == 0 ? "" : number == NO_STRING ? NULL : table->strings.items[number];
}

void string_table_seal(StringTable *table)
{
    free((void *)table->strings.items);
    free(table->slots.items);
    *table = (StringTable){.newest = table->newest};
}

void string_table_release(StringTable *table)
{
    while (table->newest) {
        StringBlock *older = table->newest->older;
        free(table->newest);
        table->newest = older;
    }
    string_table_seal(table);
}
