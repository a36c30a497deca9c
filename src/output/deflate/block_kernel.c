#include "output/deflate/block_kernel.h"

#include <string.h>

#include "base/scalar.h"
#include "output/deflate/huffman.h"

enum {
    WINDOW = 32768,
    MIN_LENGTH = 3,
    MAX_LENGTH = 256, /* Deflate allows 258, which has a code of its own. */
    END_OF_BLOCK = 256,
    LITERAL_SYMBOLS = 286, /* With the lengths. */
    DISTANCE_SYMBOLS = 30,
    HASH_BITS = 12,
};

typedef struct Counts {
    uint32_t literals[4][LITERAL_SYMBOLS]; /* By channel, so that like bytes do not queue up. */
    uint32_t distances[DISTANCE_SYMBOLS];
} Counts;

typedef struct Codes {
    HuffmanCode literals[LITERAL_SYMBOLS];
    HuffmanCode distances[DISTANCE_SYMBOLS];
} Codes;

/* A symbol, and the bits that follow its code. */
typedef struct Symbol {
    uint32_t index;
    HuffmanCode extra;
} Symbol;

typedef struct BitWriter {
    uint8_t *next;
    uint64_t bits;
    unsigned count;
} BitWriter;

static inline uint64_t load_word(const uint8_t *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* Lengths and distances are coded as tiny floats, with `precision` bits after the leading one. */
static inline Symbol symbol_of(uint32_t value, unsigned precision)
{
    const unsigned extra = 31 - (unsigned)__builtin_clz(value | 1U << precision) - precision;
    return (Symbol){(extra << precision) + (value >> extra),
                    {(uint16_t)(value & ((1U << extra) - 1)), (uint16_t)extra}};
}

static inline Symbol length_symbol(Match match)
{
    Symbol symbol = symbol_of(match.length - (uint32_t)MIN_LENGTH, 2);
    symbol.index += END_OF_BLOCK + 1;
    return symbol;
}

static inline Symbol distance_symbol(Match match)
{
    return symbol_of(match.distance - 1U, 1);
}

static inline size_t common_length(const uint8_t *here, const uint8_t *earlier, size_t most)
{
    for (size_t length = 0; length < most; length += sizeof(uint64_t)) {
        const uint64_t differing = load_word(here + length) ^ load_word(earlier + length);
        if (differing) {
            return min_size(length + (size_t)__builtin_ctzll(differing) / 8, most);
        }
    }
    return most;
}

/* A key is one RGBA pixel, or two RGB pixels, as matching one would save little. It is matched with
 * the key one pixel back, or else with the last that hashed alike. The last match has no length. */
SPECIALIZED void find_matches(size_t size, PixelRows rows, Match *match, Counts *counts)
{
    const unsigned spare_bits = size == 4 ? 32 : 16;
    uint32_t last_seen[1 << HASH_BITS] = {0};
    const uint8_t *here = rows.bytes, *literals = rows.bytes;
    for (size_t row = 0; row < rows.count; row++) {
        counts->literals[0][*here] += (uint32_t)rows.lead_bytes;
        here += rows.lead_bytes;
        for (const uint8_t *end = here + rows.width * size; here < end;) {
            const uint64_t key = load_word(here) << spare_bits;
            uint32_t *slot = &last_seen[key * 0x9E3779B97F4A7C15U >> (64 - HASH_BITS)];
            const size_t place = (size_t)(here - rows.bytes);
            const size_t distance =
                load_word(here - size) << spare_bits == key ? size : place - *slot;
            *slot = (uint32_t)place;
            if (load_word(here - distance) << spare_bits != key ||
                distance - 1 >= min_size(WINDOW, place) || here + size == end) {
                for (size_t channel = 0; channel < size; channel++) {
                    counts->literals[channel][*here++]++;
                }
                continue;
            }
            const size_t length =
                common_length(here, here - distance, min_size((size_t)(end - here), MAX_LENGTH)) /
                size * size;
            *match = (Match){(uint32_t)(here - literals), (uint16_t)length, (uint16_t)distance};
            counts->literals[0][length_symbol(*match).index]++;
            counts->distances[distance_symbol(*match++).index]++;
            literals = here += length;
        }
    }
    *match = (Match){.literals = (uint32_t)(here - literals)};
}

/* At most 56 bits may be put between flushes. */
static inline void put(BitWriter *writer, HuffmanCode code)
{
    writer->bits |= (uint64_t)code.bits << writer->count;
    writer->count += code.length;
}

static inline void flush(BitWriter *writer)
{
    memcpy(writer->next, &writer->bits, sizeof writer->bits);
    writer->next += writer->count / 8;
    writer->bits >>= writer->count & ~7U;
    writer->count %= 8;
}

static inline void send(BitWriter *writer, unsigned bits, unsigned length)
{
    put(writer, (HuffmanCode){(uint16_t)bits, (uint16_t)length});
    flush(writer);
}

/* Each code's length is sent in four bits, with no runs. */
static inline void send_tables(BitWriter *writer, const Codes *codes)
{
    enum {
        LENGTHS = 16,
        RUN_SYMBOLS = 3, /* The format lists these first. */
    };
    HuffmanCode of_length[LENGTHS];
    send(writer, LITERAL_SYMBOLS - 257, 5);
    send(writer, DISTANCE_SYMBOLS - 1, 5);
    send(writer, RUN_SYMBOLS + LENGTHS - 4, 4);
    send(writer, 0, 3 * RUN_SYMBOLS);
    for (size_t length = 0; length < LENGTHS; length++) {
        of_length[length].length = 4;
        send(writer, 4, 3);
    }
    huffman_assign(of_length, LENGTHS);
    for (size_t i = 0; i < LITERAL_SYMBOLS + DISTANCE_SYMBOLS; i++) {
        put(writer, of_length[i < LITERAL_SYMBOLS ? codes->literals[i].length
                                                  : codes->distances[i - LITERAL_SYMBOLS].length]);
        flush(writer);
    }
}

SPECIALIZED void send_matches(size_t size, BitWriter *writer, const Codes *codes,
                              const uint8_t *here, const Match *match)
{
    for (;; here += match++->length) {
        const uint8_t *end = here + match->literals;
        for (; here + size <= end; flush(writer)) {
            for (size_t channel = 0; channel < size; channel++) {
                put(writer, codes->literals[*here++]);
            }
        }
        for (; here < end; flush(writer)) {
            put(writer, codes->literals[*here++]);
        }
        if (match->length == 0) {
            return;
        }
        const Symbol length = length_symbol(*match), distance = distance_symbol(*match);
        put(writer, codes->literals[length.index]);
        put(writer, length.extra);
        put(writer, codes->distances[distance.index]);
        put(writer, distance.extra);
        flush(writer);
    }
}

SPECIALIZED size_t deflate_sized(size_t size, PixelRows rows, bool is_last, Match *matches,
                                 uint8_t *block)
{
    enum {
        STORED = 0,
        DYNAMIC_HUFFMAN = 2
    };
    Counts counts = {.literals[0][END_OF_BLOCK] = 1};
    find_matches(size, rows, matches, &counts);
    for (size_t i = 0; i < END_OF_BLOCK; i++) {
        counts.literals[0][i] +=
            counts.literals[1][i] + counts.literals[2][i] + counts.literals[3][i];
    }
    Codes codes;
    huffman_build(counts.literals[0], LITERAL_SYMBOLS, codes.literals);
    huffman_build(counts.distances, DISTANCE_SYMBOLS, codes.distances);

    BitWriter writer = {.next = block};
    send(&writer, DYNAMIC_HUFFMAN << 1, 3);
    send_tables(&writer, &codes);
    send_matches(size, &writer, &codes, rows.bytes, matches);
    put(&writer, codes.literals[END_OF_BLOCK]);
    /* An empty stored block pads to a byte, then gives its length and the complement of that. */
    send(&writer, STORED << 1 | is_last, 3);
    send(&writer, 0, -writer.count % 8);
    send(&writer, 0, 16);
    send(&writer, 0xFFFF, 16);
    return (size_t)(writer.next - block);
}

static size_t deflate_rows(PixelRows rows, bool is_last, BlockScratch *scratch, uint8_t *block)
{
    return rows.pixel_bytes == 3 ? deflate_sized(3, rows, is_last, scratch->matches, block)
                                 : deflate_sized(4, rows, is_last, scratch->matches, block);
}

/* RFC 1950's checksum, a span at a time: in a form that vectorizes, as zlib's does not. */
static uint32_t checksum(const uint8_t *bytes, size_t length)
{
    enum {
        MODULUS = 65521,
        SPAN = 2048
    };
    uint32_t sum = 1, sum_of_sums = 0;
    for (size_t first = 0; first < length; first += SPAN) {
        const int count = (int)min_size(SPAN, length - first);
        int32_t plain = 0, weighted = 0;
        int16_t weight = (int16_t)count;
        for (int i = 0; i < count; i++, weight--) {
            const int16_t byte = bytes[first + (size_t)i];
            plain += byte;
            weighted += byte * weight;
        }
        sum_of_sums = (sum_of_sums + sum * (uint32_t)count + (uint32_t)weighted) % MODULUS;
        sum = (sum + (uint32_t)plain) % MODULUS;
    }
    return sum_of_sums << 16 | sum;
}

const BlockKernels SIMD_NAME(block_kernels) = {deflate_rows, checksum};
