/* Bytes on their way out. All zeros is an empty buffer. Running out of memory sets `failed` and
 * later appends do nothing, so a writer checks once, at the end. */
#ifndef GRAVITTY_BASE_BUFFER_H
#define GRAVITTY_BASE_BUFFER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

typedef struct Buffer {
    uint8_t *bytes;
    size_t length;
    size_t capacity;
    bool failed;
} Buffer;

/* Room for `length` more bytes, or NULL. Write there, then add what you used to `length`. */
uint8_t *buffer_reserve(Buffer *buffer, size_t length);

void buffer_append(Buffer *buffer, const void *bytes, size_t length);
void buffer_append_text(Buffer *buffer, const char *text);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);

/* Empties the buffer and keeps its room. */
void buffer_clear(Buffer *buffer);
void buffer_release(Buffer *buffer);

#endif
