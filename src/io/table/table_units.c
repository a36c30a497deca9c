#include "io/table/table_units.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/scalar.h"

/* A power of ten before a unit stays below this, so that G stays finite. */
enum {
    LARGEST_POWER = 50
};

typedef struct NamedSize {
    const char *names; /* Squeezed, each with a space after it. */
    double size;
} NamedSize;

static const NamedSize masses[] = {
    {"kg kilogram kilograms ", 1.0},
    {"g gram grams ", 1e-3},
    {"msun msol sun suns solar solarmass solarmasses solmass m\xE2\x98\x89 m\xE2\x8A\x99 ",
     SUN_MASS},
    {"mearth earth earths earthmass earthmasses ", EARTH_MASS},
    {"mjup mjupiter jupiter jupitermass jupitermasses ", JUPITER_MASS},
    {0},
};

static const NamedSize lengths[] = {
    {"m metre metres meter meters ", 1.0},
    {"cm ", 1e-2},
    {"km kilometre kilometres kilometer kilometers ", 1e3},
    {"au ", ASTRONOMICAL_UNIT},
    {"ly ", 299792458.0 * JULIAN_YEAR},
    {"pc parsec parsecs ", PARSEC},
    {"kpc ", 1e3 * PARSEC},
    {"mpc ", 1e6 * PARSEC},
    {"rsun rsol ", 6.957e8},
    {"rearth ", 6.3781e6},
    {0},
};

static const NamedSize times[] = {
    {"s sec second seconds ", 1.0},
    {"h hr hour hours ", 3600.0},
    {"d day days ", 86400.0},
    {"y yr year years ", JULIAN_YEAR},
    {"myr ", 1e6 * JULIAN_YEAR},
    {"gyr ", 1e9 * JULIAN_YEAR},
    {0},
};

/* What people write for a number that has no unit. */
static const NamedSize no_units[] = {{"1 none code codeunits nbody arb ", 1.0}, {0}};

void unit_squeeze(const char *text, size_t length, char squeezed[UNIT_NAME_BYTES])
{
    size_t kept = 0;
    for (size_t i = 0; i < length && kept < UNIT_NAME_BYTES - 1; i++) {
        const char byte = text[i];
        if (strncmp(&text[i], "\xC2\xA0", 2) == 0) {
            i++; /* A no-break space. */
        } else if (!isascii(byte) || isalnum(byte)) {
            squeezed[kept++] = isascii(byte) && isupper(byte) ? (char)(byte - 'A' + 'a') : byte;
        }
    }
    squeezed[kept] = '\0';
}

bool unit_word_listed(const char *list, const char *word, size_t length)
{
    for (; *list; list = strchr(list, ' ') + 1) {
        if (strncmp(list, word, length) == 0 && strcspn(list, " ") == length) {
            return true;
        }
    }
    return false;
}

static double size_of(const NamedSize *rows, const char *word, size_t length)
{
    while (rows->names && !unit_word_listed(rows->names, word, length)) {
        rows++;
    }
    return rows->size;
}

/* Squeezed, "km/s", "km per s", "kmps" and "km s^-1" are a length, perhaps a link, and a time. */
static double size_of_speed(const char *name)
{
    static const char *const links[] = {"", "p", "per"};
    const size_t end = strcspn(name, "1\xE2");
    for (size_t split = 1; split < end; split++) {
        const double length = size_of(lengths, name, split);
        for (size_t i = 0; length > 0.0 && i < COUNT_OF(links); i++) {
            const size_t start = split + strlen(links[i]);
            const bool linked = start < end && strncmp(name + split, links[i], start - split) == 0;
            const double time = linked ? size_of(times, name + start, end - start) : 0.0;
            if (time > 0.0) {
                return length / time;
            }
        }
    }
    return 0.0;
}

/* Squeezed, "km^3/s^2" and "km³ s⁻²" are a length, a three, perhaps a link, a time and a two. */
static double size_of_gm(const char *name)
{
    const size_t split = strcspn(name, "3\xC2");
    const char *rest = name + split + strspn(name + split, "3\xC2\xB3");
    rest += strncmp(rest, "per", 3) == 0 ? 3 : 0;
    const size_t end = strcspn(rest, "2\xC2\xE2");
    const double length = size_of(lengths, name, split);
    const double time = rest[end] ? size_of(times, rest, end) : 0.0;
    return time > 0.0 ? length * length * length / (time * time) / SI_GRAVITY : 0.0;
}

static bool take(const char **text, const char *prefix)
{
    const bool found = strncasecmp(*text, prefix, strlen(prefix)) == 0;
    *text += found ? strlen(prefix) : 0;
    return found;
}

/* A digit on the line or raised above it; else -1. */
static int take_digit(const char **text)
{
    static const char *const raised[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    for (int digit = 0; digit < 10; digit++) {
        if (take(text, raised[digit]) || take(text, (char[]){(char)('0' + digit), '\0'})) {
            return digit;
        }
    }
    return -1;
}

/* The power of ten in "(10^24 kg)", "x10²⁴ kg", "1e24 kg" or "million km"; else 0. */
static int take_power(const char **text)
{
    const char *at = *text + strspn(*text, " _([{xX*");
    take(&at, "×");
    at += strspn(at, " ");
    int power = take(&at, "thousand") ? 3 : take(&at, "million") ? 6 : take(&at, "billion") ? 9 : 0;
    if (power > 0) {
        take(&at, "s of");
    } else if (take(&at, "1e") ||
               (take(&at, "10") && (*at == '^' || *at == '*' || !isascii(*at)))) {
        at += strspn(at, "^*{(+");
        const int sign = take(&at, "-") || take(&at, "⁻") ? -1 : 1;
        for (int digit; abs(power) < LARGEST_POWER / 10 && (digit = take_digit(&at)) >= 0;) {
            power = 10 * power + sign * digit;
        }
    }
    *text = power != 0 ? at : *text;
    return power;
}

Unit unit_parse(const char *text, Quantity quantity)
{
    Unit unit = {0};
    unit_squeeze(text, strlen(text), unit.name);
    if (quantity == QUANTITY_NONE || size_of(no_units, unit.name, strlen(unit.name)) > 0.0) {
        return (Unit){0};
    }
    char factor[sizeof "1e-2147483648"];
    snprintf(factor, sizeof factor, "1e%d", take_power(&text));
    char word[UNIT_NAME_BYTES];
    unit_squeeze(text, strlen(text), word);
    const NamedSize *sizes = quantity == QUANTITY_MASS   ? masses
                             : quantity == QUANTITY_TIME ? times
                                                         : lengths;
    unit.size =
        strtod(factor, NULL) * (quantity == QUANTITY_SPEED ? size_of_speed(word)
                                : quantity == QUANTITY_GM  ? size_of_gm(word)
                                                           : size_of(sizes, word, strlen(word)));
    return unit;
}
