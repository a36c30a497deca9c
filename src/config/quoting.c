#include "config/quoting.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "io/line_reader.h"

/* A comment follows a blank, but a # that opens the value is a colour's. */
static char *read_bare(char *value)
{
    for (char *next = value; *next; next++) {
        const bool opens_comment =
            next == value ? *next == ';' || (*next == '#' && !isalnum((unsigned char)next[1]))
                          : strchr(";#", *next) && isblank((unsigned char)next[-1]);
        if (opens_comment) {
            *next = '\0';
            break;
        }
    }
    return line_trim(value);
}

/* The byte that \xNN at `text` stands for, or 0. */
static char escaped_byte(const char *text)
{
    if (text[0] != '\\' || text[1] != 'x' || !isxdigit((unsigned char)text[2]) ||
        !isxdigit((unsigned char)text[3])) {
        return '\0';
    }
    const char digits[] = {text[2], text[3], '\0'};
    return (char)strtol(digits, NULL, 16);
}

static char *read_quoted(char *text, Error *error)
{
    const char quote = text[0];
    char *written = text;
    char *next = text + 1;
    while (*next && *next != quote) {
        const char byte = escaped_byte(next);
        *written++ = byte ? byte : *next;
        next += byte ? strlen("\\xNN") : 1;
    }
    if (*next != quote) {
        error_input(error, "the value has no closing %c", quote);
        return NULL;
    }
    const char *rest = line_trim(next + 1);
    if (*rest && !strchr(";#", *rest)) {
        error_input(error, "'%.60s' follows the closing quote", rest);
        return NULL;
    }
    *written = '\0';
    return text;
}

char *quoting_read(char *text, Error *error)
{
    text = line_trim(text);
    return text[0] == '"' || text[0] == '\'' ? read_quoted(text, error) : read_bare(text);
}

void quoting_write(const char *value, Buffer *text)
{
    char safe[PATH_MAX];
    snprintf(safe, sizeof safe, "%s", value);
    text_make_safe(safe);
    if (value[0] && strcmp(safe, value) == 0 && !strpbrk(value, " ;#\"'\xA0")) {
        buffer_append_text(text, value);
        return;
    }
    buffer_append_text(text, "\"");
    for (size_t i = 0; safe[i]; i++) {
        if (safe[i] != value[i] || strchr("\"\\", value[i])) {
            buffer_printf(text, "\\x%02x", (unsigned char)value[i]);
        } else {
            buffer_append(text, &value[i], 1);
        }
    }
    buffer_append_text(text, "\"");
}
