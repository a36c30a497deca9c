#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"

enum {
    SMALLEST_ROOM = 256
};

uint8_t *buffer_reserve(Buffer *buffer, size_t length)
{
    if (buffer->failed) {
        return NULL;
    }
    const size_t wanted = max_size(buffer->length + length, SMALLEST_ROOM);
    if (wanted > buffer->capacity) {
        const size_t room = max_size(wanted, 2 * buffer->capacity);
        uint8_t *grown = realloc(buffer->bytes, room);
        if (!grown) {
            buffer->failed = true;
            return NULL;
        }
        buffer->bytes = grown;
        buffer->capacity = room;
    }
    return buffer->bytes + buffer->length;
}

void buffer_append(Buffer *buffer, const void *bytes, size_t length)
{
    uint8_t *room = length > 0 ? buffer_reserve(buffer, length) : NULL;
    if (room) {
        memcpy(room, bytes, length);
        buffer->length += length;
    }
}

void buffer_append_text(Buffer *buffer, const char *text)
{
    buffer_append(buffer, text, strlen(text));
}

void buffer_printf(Buffer *buffer, const char *format, ...)
{
    size_t length = 0;
    size_t offered;
    do {
        char *room = (char *)buffer_reserve(buffer, length + 1);
        if (!room) {
            return;
        }
        offered = buffer->capacity - buffer->length;
        va_list arguments;
        va_start(arguments, format);
        length = (size_t)max_int(vsnprintf(room, offered, format, arguments), 0);
        va_end(arguments);
    } while (length >= offered);
    buffer->length += length;
}

void buffer_clear(Buffer *buffer)
{
    buffer->length = 0;
    buffer->failed = false;
}

void buffer_release(Buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (Buffer){0};
}
