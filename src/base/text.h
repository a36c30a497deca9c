/* Users' words: reading numbers and choices, and suggesting a name.
 * Numbers use the C locale, so the program must only ever set LC_CTYPE. */
#ifndef GRAVITTY_BASE_TEXT_H
#define GRAVITTY_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/error.h"
#include "base/safe_text.h"

/* The whole of `text` as a finite number. */
bool text_to_real(const char *text, double *value);

/* The whole of `text` as a decimal whole number with no sign. */
bool text_to_count(const char *text, uint64_t *value);

/* The last `byte` among the first `length`, or NULL. */
const void *text_find_last(const void *text, char byte, size_t length);

enum {
    REAL_TEXT_BYTES = 32
};

/* Writes its decimal digits, and returns how many. */
size_t text_from_count(uint64_t value, char text[REAL_TEXT_BYTES]);

/* Writes a short form of `value` that reads back exactly, and returns its length. */
size_t text_from_real(double value, char text[REAL_TEXT_BYTES]);

/* The closest of the names offered to a mistyped word. Start with {.word = typed}. */
typedef struct Suggestion {
    const char *word;
    const char *nearest;
    size_t distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *name);

/* Finds `word` in the NULL-terminated `choices`, in any letter case. Otherwise the error calls it
 * an unknown `what`, suggests the nearest and lists them all. */
bool text_to_choice(const char *word, const char *const *choices, const char *what, size_t *index,
                    Error *error);

/* Reads on or off, yes or no, true or false, 1 or 0. */
bool text_to_switch(const char *text, const char *what, bool *value, Error *error);

#endif
