#include "base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"

void *memory_array(size_t count, size_t item_bytes)
{
    if (count > SIZE_MAX / 2 / item_bytes) {
        return NULL;
    }
    const size_t bytes = round_up(max_size(count * item_bytes, 1), MEMORY_ALIGNMENT);
    void *array = aligned_alloc(MEMORY_ALIGNMENT, bytes);
    return array ? memset(array, 0, bytes) : NULL;
}

bool memory_grow(void *items, size_t *capacity, size_t wanted, size_t item_bytes)
{
    /* A list sized once takes no more than it asked for; one that creeps up grows by halves. */
    const size_t room = max_size(wanted, *capacity + *capacity / 2);
    void *grown = memory_array(room, item_bytes);
    if (!grown) {
        return false;
    }
    void *old;
    memcpy(&old, items, sizeof old);
    if (old) {
        memcpy(grown, old, *capacity * item_bytes);
        free(old);
    }
    memcpy(items, &grown, sizeof grown);
    *capacity = room;
    return true;
}
