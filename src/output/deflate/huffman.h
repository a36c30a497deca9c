/* Huffman codes as deflate has them (RFC 1951, 3.2.2). */
#ifndef GRAVITTY_OUTPUT_DEFLATE_HUFFMAN_H
#define GRAVITTY_OUTPUT_DEFLATE_HUFFMAN_H

#include <stddef.h>
#include <stdint.h>

enum {
    HUFFMAN_MAX_SYMBOLS = 286,
    HUFFMAN_MAX_BITS = 14, /* One less than deflate allows, so that four codes fill 56 bits. */
};

typedef struct HuffmanCode {
    uint16_t bits; /* In the order in which they are sent, from the lowest. */
    uint16_t length;
} HuffmanCode;

/* A symbol that is never seen may get no code. */
void huffman_build(const uint32_t *counts, size_t symbols, HuffmanCode *codes);

/* Gives the codes their bits, from their lengths. */
void huffman_assign(HuffmanCode *codes, size_t symbols);

#endif
