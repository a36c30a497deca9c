#include "base/safe_text.h"

#include <stdbool.h>
#include <stddef.h>

/* This cannot be mbrtowc: what is safe to send to a terminal or to keep in a file must not depend
 * on the locale. */
uint32_t text_take_character(const char **text)
{
    static const uint32_t smallest[] = {0, 0, 0xA0, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4) {
        return bytes[0] >= ' ' && bytes[0] <= '~' ? bytes[0] : '?';
    }
    const size_t length = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return '?';
        }
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    if (code < smallest[length] || code > 0x10FFFF || surrogate) {
        return '?';
    }
    *text += length - 1;
    return code;
}

void text_make_safe(char *text)
{
    for (const char *next = text; *next;) {
        char *const first = text + (next - text);
        if (text_take_character(&next) == '?') {
            *first = '?';
        }
    }
}
