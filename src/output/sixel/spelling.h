/* Sixel's words, spelt out ahead of time, so that writing one takes no branch. */
#ifndef GRAVITTY_OUTPUT_SIXEL_SPELLING_H
#define GRAVITTY_OUTPUT_SIXEL_SPELLING_H

#include <stdint.h>
#include <stdio.h>
#include <string.h>

/* A prefix, then up to three of one sixel. */
typedef struct Spelling {
    char prefix[6];
    uint8_t prefix_length;
    uint8_t length;
} Spelling;

enum {
    SHORTEST_COUNTED_REPEAT = 4,           /* "!4~" is the first that beats "~~~~". */
    SPELLING_BYTES = sizeof(Spelling) + 1, /* How far spell() may write. */
};

/* For a count up to 9999. */
static inline Spelling spelling_of_repeat(int count)
{
    Spelling spelling = {.length = (uint8_t)count};
    if (count >= SHORTEST_COUNTED_REPEAT) {
        spelling.prefix_length = (uint8_t)snprintf(spelling.prefix, sizeof spelling.prefix, "!%u",
                                                   (unsigned)count % 10000);
        spelling.length = spelling.prefix_length + 1;
    }
    return spelling;
}

static inline Spelling spelling_of_ink(int ink)
{
    Spelling spelling = {0};
    spelling.prefix_length =
        (uint8_t)snprintf(spelling.prefix, sizeof spelling.prefix, "#%d", (uint8_t)ink);
    spelling.length = spelling.prefix_length;
    return spelling;
}

/* Returns the length of the word. `rows` has a bit for each row that the sixel paints. */
static inline size_t spell(uint8_t *out, const Spelling *spelling, unsigned rows)
{
    const size_t prefix_length = spelling->prefix_length;
    const size_t length = spelling->length;
    memcpy(out, spelling, sizeof *spelling);
    memset(out + prefix_length, '?' + (int)rows, SHORTEST_COUNTED_REPEAT);
    return length;
}

#endif
