#include "models/gravity/units.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct Symbol {
    const char *text;
    double size; /* In SI units. */
} Symbol;

static const Symbol masses[] = {
    {"kg", 1.0}, {"g", 1e-3}, {"Msun", SUN_MASS}, {"Mearth", EARTH_MASS}, {"Mjup", JUPITER_MASS},
    {0}};
static const Symbol lengths[] = {
    {"m", 1.0},     {"cm", 1e-2},          {"km", 1e3},           {"AU", ASTRONOMICAL_UNIT},
    {"pc", PARSEC}, {"kpc", 1e3 * PARSEC}, {"Mpc", 1e6 * PARSEC}, {0}};
static const Symbol times[] = {{"s", 1.0},
                               {"min", 60.0},
                               {"h", 3600.0},
                               {"d", 86400.0},
                               {"yr", JULIAN_YEAR},
                               {"kyr", 1e3 * JULIAN_YEAR},
                               {"Myr", 1e6 * JULIAN_YEAR},
                               {"Gyr", 1e9 * JULIAN_YEAR},
                               {0}};

static const char *symbol_of(const Symbol *symbols, double size)
{
    while (symbols->text && !(fabs(size / symbols->size - 1.0) < 1e-6)) {
        symbols++;
    }
    return symbols->text;
}

/* In seconds, or 0 if it is not known. With no unit of speed, it is the one that makes G true. */
static double time_unit(const Scene *scene)
{
    const Unit *units = scene->data->bodies.units;
    const double length = units[QUANTITY_LENGTH].size;
    const double unit = units[QUANTITY_SPEED].name[0]
                            ? length / units[QUANTITY_SPEED].size
                            : length * sqrt(scene->gravity.constant * length /
                                            (SI_GRAVITY * units[QUANTITY_MASS].size));
    return isnormal(unit) ? unit : 0.0;
}

static const Symbol *symbol_for_seconds(double seconds)
{
    const Symbol *symbol = times;
    while (symbol[1].text && seconds >= 2.0 * symbol[1].size) {
        symbol++;
    }
    return symbol;
}

void gravity_set_clock(const Scene *scene, Snapshot *snapshot)
{
    const double seconds = snapshot->time * time_unit(scene);
    const Symbol *symbol = symbol_for_seconds(seconds);
    if (time_unit(scene) > 0.0) {
        snapshot_set_clock(snapshot, seconds / symbol->size, symbol->text);
    }
}

QuantityText gravity_time_text(const Scene *scene, double time)
{
    QuantityText words;
    const double seconds = time * time_unit(scene);
    const Symbol *symbol = symbol_for_seconds(seconds);
    if (time_unit(scene) > 0.0) {
        snprintf(words.text, sizeof words.text, "t = %.4g %s", seconds / symbol->size,
                 symbol->text);
    } else {
        snprintf(words.text, sizeof words.text, "t = %.5g", time);
    }
    return words;
}

QuantityText gravity_constant_text(const Scene *scene)
{
    QuantityText words;
    const double mass = scene->data->bodies.units[QUANTITY_MASS].size;
    const double length = scene->data->bodies.units[QUANTITY_LENGTH].size;
    const double time = time_unit(scene);
    const double constant = scene->gravity.constant;
    const char *const symbols[] = {symbol_of(lengths, length), symbol_of(masses, mass),
                                   symbol_of(times, time)};
    if (symbols[0] && symbols[1] && symbols[2]) {
        snprintf(words.text, sizeof words.text, "G = %.6g %s^3/(%s %s^2)", constant, symbols[0],
                 symbols[1], symbols[2]);
    } else if (symbols[0] && symbols[1] && fabs(length / time - 1e3) < 1e-3) {
        snprintf(words.text, sizeof words.text, "G = %.6g %s (km/s)^2/%s", constant, symbols[0],
                 symbols[1]);
    } else if (mass > 0.0 && time > 0.0) {
        snprintf(words.text, sizeof words.text, "G = %.6g m^3/(kg s^2)",
                 constant * (length / time) * (length / time) * length / mass);
    } else {
        snprintf(words.text, sizeof words.text, "G = %.6g", constant);
    }
    return words;
}

/* One of each quantity, in any order. */
static bool read_units(const char *list, Unit units[QUANTITY_COUNT], Error *error)
{
    static const Quantity quantities[] = {QUANTITY_MASS, QUANTITY_LENGTH, QUANTITY_TIME};
    size_t words = 0;
    size_t known = 0;
    for (const char *next = list; *next; next += *next == ',', words++) {
        char word[UNIT_NAME_BYTES] = "";
        memcpy(word, next, min_size(strcspn(next, ","), sizeof word - 1));
        next += strcspn(next, ",");
        for (size_t i = 0; i < COUNT_OF(quantities); i++) {
            const Unit unit = unit_parse(word, quantities[i]);
            known += unit.size > 0.0 && units[quantities[i]].size == 0.0;
            units[quantities[i]] = unit.size > 0.0 ? unit : units[quantities[i]];
        }
    }
    units[QUANTITY_SPEED] = units[QUANTITY_LENGTH];
    units[QUANTITY_SPEED].size /= units[QUANTITY_TIME].size;
    return (words == COUNT_OF(quantities) && known == words) ||
           error_input(error,
                       "system.units takes a mass, a length and a time, such as Msun, AU, yr or "
                       "kg, m, s; not '%.60s'",
                       list);
}

bool gravity_take_units(SceneBuilder *builder, Error *error)
{
    const char *list = system_settings(builder->scene)->units;
    Unit *units = builder->scene->data->bodies.units;
    Unit named[QUANTITY_COUNT] = {0};
    if (!list[0]) {
        return true;
    }
    if (!read_units(list, named, error)) {
        return builder_blame_key(builder, "system.units", error);
    }
    for (Quantity quantity = QUANTITY_MASS; quantity <= QUANTITY_SPEED; quantity++) {
        if (units[quantity].name[0] &&
            !(fabs(units[quantity].size / named[quantity].size - 1.0) < 1e-9)) {
            error_input(error, "system.units disagrees with the table, whose header has '%s'",
                        units[quantity].name);
            return builder_blame_key(builder, "system.units", error);
        }
        units[quantity] = named[quantity];
    }
    units[QUANTITY_MASS].has_column = true;
    return true;
}
