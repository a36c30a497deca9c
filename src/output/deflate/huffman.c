#include "output/deflate/huffman.h"

#include <stdlib.h>

typedef struct Node {
    uint32_t weight;
    uint16_t symbol;
    uint16_t parent;
} Node;

static int compare_nodes(const void *first, const void *second)
{
    const Node *a = first, *b = second;
    return a->weight != b->weight ? (a->weight > b->weight) - (a->weight < b->weight)
                                  : a->symbol - b->symbol;
}

/* The leaves are in order of weight, and so are the parents as they are made: the lightest node is
 * at the head of one run or the other. Returns the longest code's length. */
static unsigned set_lengths(Node *nodes, size_t leaves, HuffmanCode *codes)
{
    const size_t root = 2 * leaves - 2;
    for (size_t parent = leaves, leaf = 0, inner = leaves; parent <= root; parent++) {
        nodes[parent].weight = 0;
        for (int child = 0; child < 2; child++) {
            const int takes_leaf =
                leaf < leaves && (inner == parent || nodes[leaf].weight <= nodes[inner].weight);
            Node *lightest = &nodes[takes_leaf ? leaf++ : inner++];
            lightest->parent = (uint16_t)parent;
            nodes[parent].weight += lightest->weight;
        }
    }
    uint16_t depths[2 * HUFFMAN_MAX_SYMBOLS] = {0};
    for (size_t i = root; i-- > 0;) {
        depths[i] = (uint16_t)(depths[nodes[i].parent] + 1);
    }
    for (size_t i = 0; i < leaves; i++) {
        codes[nodes[i].symbol].length = depths[i];
    }
    return depths[0];
}

void huffman_build(const uint32_t *counts, size_t symbols, HuffmanCode *codes)
{
    Node nodes[2 * HUFFMAN_MAX_SYMBOLS];
    size_t leaves = 0;
    for (size_t symbol = 0; symbol < symbols; symbol++) {
        codes[symbol].length = 0;
        /* A complete code has at least two. */
        if (counts[symbol] > 0 || symbol < 2) {
            nodes[leaves++] = (Node){counts[symbol], (uint16_t)symbol, 0};
        }
    }
    qsort(nodes, leaves, sizeof *nodes, compare_nodes);
    /* Evener weights make a shallower tree. */
    while (leaves >= 2 && set_lengths(nodes, leaves, codes) > HUFFMAN_MAX_BITS) {
        for (size_t i = 0; i < leaves; i++) {
            nodes[i].weight = nodes[i].weight / 2 + 1;
        }
    }
    huffman_assign(codes, symbols);
}

static uint16_t reversed(unsigned bits, unsigned length)
{
    bits = (bits & 0x5555) << 1 | (bits >> 1 & 0x5555);
    bits = (bits & 0x3333) << 2 | (bits >> 2 & 0x3333);
    bits = (bits & 0x0F0F) << 4 | (bits >> 4 & 0x0F0F);
    return (uint16_t)(((bits & 0xFF) << 8 | bits >> 8) >> (16 - length));
}

void huffman_assign(HuffmanCode *codes, size_t symbols)
{
    unsigned of_length[HUFFMAN_MAX_BITS + 1] = {0};
    unsigned next[HUFFMAN_MAX_BITS + 1] = {0};
    for (size_t symbol = 0; symbol < symbols; symbol++) {
        of_length[codes[symbol].length]++;
    }
    for (size_t length = 2; length <= HUFFMAN_MAX_BITS; length++) {
        next[length] = 2 * (next[length - 1] + of_length[length - 1]);
    }
    for (HuffmanCode *code = codes; code < codes + symbols; code++) {
        code->bits = code->length ? reversed(next[code->length]++, code->length) : 0;
    }
}
