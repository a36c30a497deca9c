#include "io/decimal.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    EXACT_DIGITS = 15,    /* Any this many fit in a double. */
    WORD_DIGITS = 19,     /* Any this many fit in 64 bits. */
    EXACT_TENS = 22,      /* The last power of ten that a double holds exactly. */
    WORD_FIVES = 27,      /* The last power of five that fits in 64 bits. */
    LONGEST_NUMBER = 400, /* Room for any double written out in full with %f. */
    VAST_EXPONENT = 100000,
};

static const double tens[EXACT_TENS + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                            1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                            1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static const double signs[] = {1.0, -1.0};

static inline bool is_digit(char byte)
{
    return (unsigned char)(byte - '0') < 10;
}

static inline bool is_exponent_mark(char byte)
{
    return (byte | 0x20) == 'e' || (byte | 0x20) == 'd';
}

/* Past WORD_DIGITS the sum wraps round, and is not used. */
static inline const char *add_digits(const char *next, uint64_t *sum)
{
    for (; is_digit(*next); next++) {
        *sum = 10 * *sum + (uint64_t)(*next - '0');
    }
    return next;
}

/* Returns `text` itself when no exponent is there. */
static const char *add_exponent(const char *text, long *exponent)
{
    const char *next = text + 1 + (text[1] == '-' || text[1] == '+');
    if (!is_digit(*next)) {
        return text;
    }
    long size = 0;
    for (; is_digit(*next); next++) {
        size = size < VAST_EXPONENT ? 10 * size + (*next - '0') : size;
    }
    *exponent += text[1] == '-' ? -size : size;
    return next;
}

static bool scan_slowly(const char *text, size_t length, double *value)
{
    char copy[LONGEST_NUMBER];
    if (length >= sizeof copy) {
        return false;
    }
    for (size_t i = 0; i < length; i++) {
        copy[i] = (char)(text[i] == 'd' || text[i] == 'D' ? 'e' : text[i]);
    }
    copy[length] = '\0';
    *value = strtod(copy, NULL);
    return isfinite(*value);
}

/* digits / 10^power, for numbers written to the last bit. The quotient has ten bits more than a
 * double, and its lowest says whether anything was left over, so it rounds as the true one does. */
static bool divide_exactly(uint64_t digits, long power, double *value)
{
#ifdef __SIZEOF_INT128__
    __extension__ typedef unsigned __int128 Wide;
    if (digits == 0 || power < 0 || power > WORD_FIVES) {
        return false;
    }
    uint64_t fives = 1;
    for (long i = 0; i < power; i++) {
        fives *= 5;
    }
    const int digits_shift = __builtin_clzll(digits);
    const int fives_shift = __builtin_clzll(fives);
    const Wide dividend = (Wide)(digits << digits_shift) << 63;
    fives <<= fives_shift;
    const uint64_t quotient = (uint64_t)(dividend / fives);
    *value = ldexp((double)(quotient | ((Wide)quotient * fives != dividend)),
                   fives_shift - digits_shift - 63 - (int)power);
    return true;
#else
    (void)digits, (void)power, (void)value;
    return false;
#endif
}

/* The rest of a number whose digits, with no sign, run from `first` to `next`. It is kept out of
 * line, so that the common case saves no registers. */
__attribute__((noinline)) static const char *finish_long_number(const char *first, const char *next,
                                                                uint64_t digits, long count,
                                                                long exponent, double *size)
{
    if (is_exponent_mark(*next)) {
        next = add_exponent(next, &exponent);
    }
    for (const char *lead = first; count > WORD_DIGITS && (*lead == '0' || *lead == '.'); lead++) {
        count -= *lead == '0';
    }
    if (count <= WORD_DIGITS && digits < (uint64_t)1 << 53 && labs(exponent) <= EXACT_TENS) {
        *size = exponent < 0 ? (double)digits / tens[-exponent] : (double)digits * tens[exponent];
        return next;
    }
    return (count <= WORD_DIGITS && divide_exactly(digits, -exponent, size)) ||
                   scan_slowly(first, (size_t)(next - first), size)
               ? next
               : NULL;
}

/* Two exact doubles give a rightly rounded product or quotient (Clinger, 1990). */
const char *decimal_scan(const char *text, double *value)
{
    const bool negative = *text == '-';
    const char *const first = text + (negative | (*text == '+'));
    uint64_t digits = 0;
    const char *next = add_digits(first, &digits);
    long count = next - first;
    long places = 0;
    if (*next == '.') {
        const char *const fraction = next + 1;
        next = add_digits(fraction, &digits);
        places = next - fraction;
        count += places;
    }
    if (count == 0) {
        return NULL;
    }
    if (count <= EXACT_DIGITS && !is_exponent_mark(*next)) {
        *value = (double)(int64_t)digits / (signs[negative] * tens[places]);
        return next;
    }
    *value = 0.0;
    next = finish_long_number(first, next, digits, count, -places, value);
    *value *= signs[negative];
    return next;
}

/* Eight bytes, the first lowest, with each digit turned into its value. */
static inline uint64_t load_eight(const char *text)
{
    uint64_t bytes;
    memcpy(&bytes, text, sizeof bytes);
    return bytes ^ 0x3030303030303030;
}

static inline int leading_digits(uint64_t bytes)
{
    const uint64_t above_nine = (bytes | (bytes + 0x7676767676767676)) & 0x8080808080808080;
    return above_nine ? __builtin_ctzll(above_nine) / 8 : 8;
}

/* Joins neighbours into pairs, then fours, then all eight. */
static inline uint64_t join_digits(uint64_t bytes)
{
    bytes = (bytes * 10 + (bytes >> 8)) & 0x00FF00FF00FF00FF;
    bytes = (bytes * 100 + (bytes >> 16)) & 0x0000FFFF0000FFFF;
    return (bytes * 10000 + (bytes >> 32)) & 0xFFFFFFFF;
}

/* Up to eight digits round a point are read with no loop, whose end the CPU could not foresee. */
const char *decimal_scan_padded(const char *text, double *value)
{
    const bool negative = *text == '-';
    const char *const first = text + negative;
    const uint64_t head = load_eight(first);
    const int whole = leading_digits(head);
    if (whole == 0 || whole == 8 || first[whole] != '.') {
        return decimal_scan(text, value);
    }
    const uint64_t before_point = ((uint64_t)1 << 8 * whole) - 1;
    const uint64_t digits = (head & before_point) | (load_eight(first + 1) & ~before_point);
    const int count = leading_digits(digits);
    const char *const next = first + count + 1;
    if ((unsigned char)*next > ' ') {
        return decimal_scan(text, value);
    }
    *value = (double)(int64_t)join_digits(digits << (64 - 8 * count)) /
             (signs[negative] * tens[count - whole]);
    return next;
}
