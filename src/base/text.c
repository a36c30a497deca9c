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

size_t text_from_count(uint64_t value, char text[REAL_TEXT_BYTES])
{
    char digits[REAL_TEXT_BYTES];
    char *first = digits + sizeof digits;
    for (; value >= 100; value /= 100) {
        const unsigned pair = (unsigned)(value % 100);
        *--first = (char)('0' + pair % 10);
        *--first = (char)('0' + pair / 10);
    }
    *--first = (char)('0' + value % 10);
    if (value >= 10) {
        *--first = (char)('0' + value / 10);
    }
    const size_t length = (size_t)(digits + sizeof digits - first);
    memcpy(text, first, length);
    text[length] = '\0';
    return length;
}

__extension__ typedef unsigned __int128 Wide;

typedef struct Decimal {
    uint64_t digits;
    int exponent;  /* The power of ten of the last digit. */
    int precision; /* How many were asked for. */
} Decimal;

static Wide power_of_five(int exponent)
{
    static const uint64_t powers[] = {
        1,      5,       25,      125,      625,       3125,       15625,      78125,
        390625, 1953125, 9765625, 48828125, 244140625, 1220703125, 6103515625, 30517578125};
    return (Wide)powers[exponent % 16] * (exponent < 16 ? 1 : 5 * powers[15]);
}

/* Rounds to 15, 16 or 17 digits, whichever first lies nearer to `size` than to any other double.
 * The arithmetic is exact, in 128 bits, which hold sizes from 1e-15 to 1e15: else it is false. */
static bool round_to_decimal(double size, Decimal *decimal)
{
    const uint64_t leading_bit = UINT64_C(1) << (DBL_MANT_DIG - 1);
    uint64_t bits;
    memcpy(&bits, &size, sizeof bits);
    const uint64_t mantissa = leading_bit | (bits & (leading_bit - 1));
    const int twos = (int)(bits / leading_bit) - (DBL_MAX_EXP - 1);
    if (twos < -49 || twos > 49) {
        return false;
    }
    /* Times 10^tens it has 17 or 18 digits before the point. 1233 / 4096 is log10(2). */
    const int tens = DBL_DECIMAL_DIG - 1 - ((twos * 1233 + 16 * 4096) / 4096 - 16);
    const int point = DBL_MANT_DIG - 1 - twos - tens;
    const Wide spacing = power_of_five(tens);
    const Wide scaled = mantissa * spacing;
    const uint64_t whole = (uint64_t)(scaled >> point);
    const bool has_eighteen = whole >= UINT64_C(100000000000000000);
    uint64_t unit = has_eighteen ? 1000 : 100;
    for (int precision = DBL_DIG;; precision++, unit /= 10) {
        const uint64_t digits = whole / unit;
        const Wide below = scaled - ((Wide)(digits * unit) << point);
        const Wide above = ((Wide)unit << point) - below;
        const bool is_up = above < below || (above == below && digits % 2 == 1);
        /* Below a power of two, doubles lie twice as close. */
        const Wide miss = is_up ? 2 * above : (mantissa == leading_bit ? 4 : 2) * below;
        if (miss < spacing || precision == DBL_DECIMAL_DIG) {
            *decimal = (Decimal){digits + is_up, DBL_DECIMAL_DIG + has_eighteen - precision - tens,
                                 precision};
            return true;
        }
    }
}

/* As printf's %g does, for exponents of two digits. Returns the end. */
static char *write_decimal(Decimal decimal, char *text)
{
    char digits[REAL_TEXT_BYTES];
    int count = (int)text_from_count(decimal.digits, digits);
    const int exponent = decimal.exponent + count - 1;
    const bool is_plain = exponent >= -4 && exponent < decimal.precision;
    const int before_point = is_plain ? max_int(exponent + 1, 0) : 1;
    while (count > before_point && digits[count - 1] == '0') {
        count--;
    }
    const size_t zeros = is_plain ? (size_t)max_int(-exponent - 1, 0) : 0;
    *text = '0';
    memcpy(text, digits, (size_t)before_point);
    text += max_int(before_point, 1);
    if (count > before_point) {
        *text++ = '.';
        memset(text, '0', zeros);
        memcpy(text + zeros, digits + before_point, (size_t)(count - before_point));
        text += zeros + (size_t)(count - before_point);
    }
    if (!is_plain) {
        *text++ = 'e';
        *text++ = exponent < 0 ? '-' : '+';
        *text++ = (char)('0' + abs(exponent) / 10);
        *text++ = (char)('0' + abs(exponent) % 10);
    }
    return text;
}

size_t text_from_real(double value, char text[REAL_TEXT_BYTES])
{
    Decimal decimal = {.precision = 1};
    if (value == 0.0 || round_to_decimal(fabs(value), &decimal)) {
        *text = '-';
        char *end = write_decimal(decimal, signbit(value) ? text + 1 : text);
        *end = '\0';
        return (size_t)(end - text);
    }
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
