/* Sixel's words, spelt out ahead of time, so that writing one takes no branch. */
#ifndef GRAVITTY_OUTPUT_SIXEL_SPELLING_H
#define GRAVITTY_OUTPUT_SIXEL_SPELLING_H

#include <stdint.h>
#include <stdio.h>
#include <string.h>

/* A word whose sixels are blank. Adding a multiple of `sixels` fills them all at once. */
typedef struct Spelling {
    char text[7];
    uint8_t length;
    uint8_t sixels[8]; /* 1 where the text has a sixel. */
} Spelling;

enum {
    SHORTEST_COUNTED_REPEAT = 4,       /* "!4~" is the first that beats "~~~~". */
    SPELLING_BYTES = sizeof(uint64_t), /* How far spell() writes. */
};

/* For a count up to 9999. */
static inline Spelling spelling_of_repeat(int count)
{
    Spelling spelling = {0};
    if (count >= SHORTEST_COUNTED_REPEAT) {
        spelling.length =
            (uint8_t)snprintf(spelling.text, sizeof spelling.text, "!%u", (unsigned)count % 10000);
        count = 1;
    }
    for (; count > 0; count--) {
        spelling.sixels[spelling.length] = 1;
        spelling.text[spelling.length++] = '?';
    }
    return spelling;
}

static inline Spelling spelling_of_ink(int ink)
{
    Spelling spelling = {0};
    spelling.length = (uint8_t)snprintf(spelling.text, sizeof spelling.text, "#%d", (uint8_t)ink);
    return spelling;
}

/* Returns the end of the word. `rows` has a bit for each row that the sixel paints. */
static inline uint8_t *spell(uint8_t *out, const Spelling *spelling, unsigned rows)
{
    uint64_t word;
    uint64_t sixels;
    memcpy(&word, spelling, sizeof word);
    memcpy(&sixels, spelling->sixels, sizeof sixels);
    uint8_t *const end = out + spelling->length;
    word += sixels * rows;
    memcpy(out, &word, sizeof word);
    return end;
}

#endif
