#include "scene/table_units.h"

#include <ctype.h>
#include <string.h>

#include "base/scalar.h"

typedef struct NamedSize {
    const char *names; /* Squeezed, each with a space after it. */
    double size;
} NamedSize;

#define ASTRONOMICAL_UNIT 149597870700.0
#define PARSEC (648000.0 / PI * ASTRONOMICAL_UNIT)
#define JULIAN_YEAR (365.25 * 86400.0)

/* G times the mass of a heavenly body is known far better than either factor. */
static const NamedSize masses[] = {
    {"kg kilogram kilograms ", 1.0},
    {"g gram grams ", 1e-3},
    {"msun msol sun suns solar solarmass solarmasses solmass m\xE2\x98\x89 m\xE2\x8A\x99 ",
     1.32712440041e20 / SI_GRAVITY},
    {"mearth earth earths earthmass earthmasses ", 3.986004e14 / SI_GRAVITY},
    {"mjup mjupiter jupiter jupitermass jupitermasses ", 1.2668653e17 / SI_GRAVITY},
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
    {"s sec second ", 1.0},
    {"h hr hour ", 3600.0},
    {"d day ", 86400.0},
    {"y yr year ", JULIAN_YEAR},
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
static void parse_speed(Unit *unit)
{
    static const char *const links[] = {"", "p", "per"};
    const char *name = unit->name;
    const size_t end = strcspn(name, "1\xE2");
    for (size_t split = 1; split < end; split++) {
        const double length = size_of(lengths, name, split);
        for (size_t i = 0; length > 0.0 && i < COUNT_OF(links); i++) {
            const size_t start = split + strlen(links[i]);
            const bool linked = start < end && strncmp(name + split, links[i], start - split) == 0;
            const double time = linked ? size_of(times, name + start, end - start) : 0.0;
            if (time > 0.0) {
                unit->size = length / time;
                return;
            }
        }
    }
}

Unit unit_parse(const char *text, Quantity quantity)
{
    Unit unit = {0};
    unit_squeeze(text, strlen(text), unit.name);
    const size_t length = strlen(unit.name);
    if (quantity == QUANTITY_NONE || size_of(no_units, unit.name, length) > 0.0) {
        return (Unit){0};
    }
    if (quantity == QUANTITY_SPEED) {
        parse_speed(&unit);
    } else {
        unit.size = size_of(quantity == QUANTITY_MASS ? masses : lengths, unit.name, length);
    }
    return unit;
}
