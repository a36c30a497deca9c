/* Arrays for SIMD kernels, and lists that keep their room from frame to frame.
 * Release both with free(). */
#ifndef GRAVITTY_BASE_MEMORY_H
#define GRAVITTY_BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>

/* A cache line, and the widest vector. */
enum {
    MEMORY_ALIGNMENT = 64
};

/* Zeroed, aligned, and padded to a whole vector. NULL when memory is short. */
void *memory_array(size_t count, size_t item_bytes);

#define NEW_ARRAY(Type, count) ((Type *)memory_array((count), sizeof(Type)))

/* Declare with `typedef LIST_OF(Thing) ThingList;`. All zeros is an empty list. */
#define LIST_OF(Type)                                         \
    struct {                                                  \
        Type *items; /* NOLINT(bugprone-macro-parentheses) */ \
        size_t count;                                         \
        size_t capacity;                                      \
    }

/* Makes room for `wanted` items, aligned and padded as memory_array does. Items are kept, and
 * new room is zeroed. On failure these return false and change nothing. */
#define LIST_RESERVE(list, wanted)   \
    ((wanted) <= (list)->capacity || \
     memory_grow(&(list)->items, &(list)->capacity, (wanted), sizeof *(list)->items))

#define LIST_RESIZE(list, wanted) (LIST_RESERVE(list, wanted) && ((list)->count = (wanted), true))

#define LIST_APPEND(list, ...)                \
    (LIST_RESERVE(list, (list)->count + 1) && \
     ((list)->items[(list)->count++] = (__VA_ARGS__), true))

/* For the macros above: `items` is the address of the list's pointer. */
bool memory_grow(void *items, size_t *capacity, size_t wanted, size_t item_bytes);

#endif
