#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/scalar.h"

bool text_to_real(const char *text, double *value)
{
    char *end;
    *value = strtod(text, &end);
    return end != text && *end == '\0' && isfinite(*value);
}

bool text_to_count(const char *text, uint64_t *value)
{
    char *end;
    errno = 0;
    *value = strtoull(text, &end, 10);
    return isdigit((unsigned char)text[0]) && *end == '\0' && errno == 0;
}

size_t text_from_real(double value, char text[REAL_TEXT_BYTES])
{
    for (int digits = DBL_DIG;; digits++) {
        const int length = snprintf(text, REAL_TEXT_BYTES, "%.*g", digits, value);
        if (digits == DBL_DECIMAL_DIG || strtod(text, NULL) == value) {
            return (size_t)length;
        }
    }
}

/* Levenshtein's distance between the first bytes of two words, blind to letter case. */
static size_t edit_distance(const char *first, const char *second)
{
    enum {
        COMPARED_BYTES = 48
    };
    const size_t columns = strnlen(second, COMPARED_BYTES);
    size_t row[COMPARED_BYTES + 1] = {0};
    for (size_t j = 0; j <= columns; j++) {
        row[j] = j;
    }
    for (size_t i = 0; i < COMPARED_BYTES && first[i]; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= columns; j++) {
            const bool differs = strncasecmp(&first[i], &second[j - 1], 1) != 0;
            const size_t replaced = diagonal + differs;
            diagonal = row[j];
            row[j] = min_size(replaced, min_size(row[j], row[j - 1]) + 1);
        }
    }
    return row[columns];
}

/* A word that lacks only a prefix, as "pe" for "c_pe", is as near as can be. */
void suggestion_offer(Suggestion *suggestion, const char *name)
{
    const char *prefix_end = strchr(name, '_');
    const bool lacks_prefix = prefix_end && strcasecmp(prefix_end + 1, suggestion->word) == 0;
    const size_t distance = lacks_prefix ? 0 : edit_distance(suggestion->word, name);
    if (!suggestion->nearest || distance < suggestion->distance) {
        suggestion->nearest = name;
        suggestion->distance = distance;
    }
}

bool text_to_choice(const char *word, const char *const *choices, const char *what, size_t *index,
                    Error *error)
{
    Suggestion suggestion = {.word = word, .nearest = choices[0], .distance = SIZE_MAX};
    char all[ERROR_MESSAGE_BYTES / 2] = "";
    for (size_t i = 0; choices[i]; i++) {
        if (strcasecmp(word, choices[i]) == 0) {
            *index = i;
            return true;
        }
        suggestion_offer(&suggestion, choices[i]);
        const size_t used = strlen(all);
        snprintf(all + used, sizeof all - used, "%s%s", i > 0 ? ", " : "", choices[i]);
    }
    return error_input(error, "unknown %s '%.60s'; did you mean '%s'? (one of: %s)", what, word,
                       suggestion.nearest, all);
}

bool text_to_switch(const char *text, const char *what, bool *value, Error *error)
{
    static const char *const words[] = {"off", "on", "no", "yes", "false", "true", "0", "1", NULL};
    size_t index;
    if (!text_to_choice(text, words, what, &index, error)) {
        return false;
    }
    *value = index % 2 == 1;
    return true;
}

const void *text_find_last(const void *text, char byte, size_t length)
{
    const char *bytes = text;
    while (length > 0 && bytes[length - 1] != byte) {
        length--;
    }
    return length > 0 ? bytes + length - 1 : NULL;
}
