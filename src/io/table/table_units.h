/* The units that a table's header may name. */
#ifndef GRAVITTY_IO_TABLE_TABLE_UNITS_H
#define GRAVITTY_IO_TABLE_TABLE_UNITS_H

#include <stdbool.h>
#include <stddef.h>

#include "base/scalar.h"

/* In m^3 / (kg s^2), from CODATA 2018. */
#define SI_GRAVITY 6.67430e-11

#define ASTRONOMICAL_UNIT 149597870700.0
#define PARSEC (648000.0 / PI * ASTRONOMICAL_UNIT)
#define JULIAN_YEAR (365.25 * 86400.0)

/* G times the mass of a heavenly body is known far better than either factor. */
#define SUN_MASS (1.32712440041e20 / SI_GRAVITY)
#define EARTH_MASS (3.986004e14 / SI_GRAVITY)
#define JUPITER_MASS (1.2668653e17 / SI_GRAVITY)

typedef enum Quantity {
    QUANTITY_NONE,
    QUANTITY_MASS,
    QUANTITY_LENGTH,
    QUANTITY_SPEED,
    QUANTITY_TIME,
    QUANTITY_GM, /* G times a mass. Its unit's size is that of the mass. */
    QUANTITY_COUNT,
} Quantity;

enum {
    UNIT_NAME_BYTES = 48
};

/* The name is "" when none is stated. */
typedef struct Unit {
    char name[UNIT_NAME_BYTES]; /* Squeezed. */
    double size;                /* In kg, m, m/s or s; 0 when the name is not known. */
    bool has_column;            /* Of mass: the table gives it, with a unit or without. */
    bool is_gm;                 /* The masses are given as GM. */
} Unit;

/* Keeps of `length` bytes only the letters, in lower case, and the digits: "km/S" gives "kms". */
void unit_squeeze(const char *text, size_t length, char squeezed[UNIT_NAME_BYTES]);

/* Whether the first `length` bytes of `word` are in `list`, where a space follows each word. */
bool unit_word_listed(const char *list, const char *word, size_t length);

Unit unit_parse(const char *text, Quantity quantity);

#endif
