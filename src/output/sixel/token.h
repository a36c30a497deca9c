/* Sixel's tokens, encoded ahead of time, so that writing one takes no branch. */
#ifndef GRAVITTY_OUTPUT_SIXEL_TOKEN_H
#define GRAVITTY_OUTPUT_SIXEL_TOKEN_H

#include <stdint.h>
#include <stdio.h>
#include <string.h>

/* A word whose sixels are blank. Adding a multiple of `sixels` fills them all at once. */
typedef struct Token {
    char text[7];
    uint8_t length;
    uint8_t sixels[8]; /* 1 where the text has a sixel. */
} Token;

enum {
    SHORTEST_COUNTED_REPEAT = 4,    /* "!4~" is the first that beats "~~~~". */
    TOKEN_BYTES = sizeof(uint64_t), /* How far put_token() writes. */
};

/* For a count up to 9999. */
static inline Token token_of_repeat(int count)
{
    Token token = {0};
    if (count >= SHORTEST_COUNTED_REPEAT) {
        token.length =
            (uint8_t)snprintf(token.text, sizeof token.text, "!%u", (unsigned)count % 10000);
        count = 1;
    }
    for (; count > 0; count--) {
        token.sixels[token.length] = 1;
        token.text[token.length++] = '?';
    }
    return token;
}

static inline Token token_of_color(int index)
{
    Token token = {0};
    token.length = (uint8_t)snprintf(token.text, sizeof token.text, "#%d", (uint8_t)index);
    return token;
}

/* Returns the end of the word. `rows` has a bit for each row that the sixel paints. */
static inline uint8_t *put_token(uint8_t *out, const Token *token, unsigned rows)
{
    uint64_t word;
    uint64_t sixels;
    memcpy(&word, token, sizeof word);
    memcpy(&sixels, token->sixels, sizeof sixels);
    uint8_t *const end = out + token->length;
    word += sixels * rows;
    memcpy(out, &word, sizeof word);
    return end;
}

#endif
