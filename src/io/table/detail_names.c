#include "io/table/detail_names.h"

#include <string.h>

/* Aliases are squeezed. Symbols are matched as they are written, since Omega is not omega, and M is
 * not the mass. Each has a space after it. */
static const struct {
    const char *name;
    const char *aliases;
    const char *symbols;
} details[DETAIL_COUNT] = {
    [DETAIL_AROUND] = {"around", "around primary parent orbits host ", ""},
    [DETAIL_A] = {"a", "a sma semimajoraxis ", ""},
    [DETAIL_Q] = {"q", "qr periapsisdistance periheliondistance ", "q "},
    [DETAIL_E] = {"e", "e ec ecc eccentricity ", ""},
    [DETAIL_INCLINATION] = {"inclination", "i in inc incl inclination ", ""},
    [DETAIL_NODE] = {"node",
                     "node om raan ascendingnode longitudeofascendingnode "
                     "longitudeoftheascendingnode longnode ",
                     "Omega \xCE\xA9 "},
    [DETAIL_PERIAPSIS] = {"periapsis",
                          "periapsis peri w argp argperi argumentofperiapsis argumentofperihelion ",
                          "omega \xCF\x89 "},
    [DETAIL_ANOMALY] = {"anomaly", "anomaly trueanomaly ta nu ", "f \xCE\xBD "},
    [DETAIL_MEAN_ANOMALY] = {"mean_anomaly", "meananomaly ma ", "M "},
    [DETAIL_PERIAPSIS_LONGITUDE] = {"periapsis_longitude",
                                    "periapsislongitude longperi varpi pomega wbar "
                                    "longitudeofperiapsis longitudeofperihelion ",
                                    "\xCF\x96 "},
    [DETAIL_MEAN_LONGITUDE] = {"mean_longitude", "meanlongitude meanlong ", "L "},
    [DETAIL_SURFACE] = {"surface", "surface ", ""},
    [DETAIL_ATMOSPHERE] = {"atmosphere", "atmosphere ", ""},
    [DETAIL_TILT] = {"tilt", "tilt ", ""},
    [DETAIL_TILT_NODE] = {"tilt_node", "tiltnode ", ""},
    [DETAIL_ROTATION] = {"rotation", "rotation ", ""},
    [DETAIL_RING_INNER] = {"ring_inner", "ringinner ", ""},
    [DETAIL_RING_OUTER] = {"ring_outer", "ringouter ", ""},
};

const char *detail_name(Detail detail)
{
    return details[detail].name;
}

static Detail find(const char *text, size_t length)
{
    char word[UNIT_NAME_BYTES];
    unit_squeeze(text, length, word);
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    Detail detail = 0;
    while (detail < DETAIL_COUNT && !unit_word_listed(details[detail].symbols, text, length) &&
           !unit_word_listed(details[detail].aliases, word, strlen(word))) {
        detail++;
    }
    return detail;
}

Unit detail_unit(const char *text, Detail detail)
{
    Unit unit = unit_parse(text, QUANTITY_LENGTH);
    const size_t length = strlen(unit.name);
    if (detail != DETAIL_A && detail != DETAIL_Q) {
        const bool is_angle = detail >= DETAIL_INCLINATION && detail < DETAIL_SURFACE;
        unit.size = !is_angle                                                             ? 0.0
                    : unit_word_listed("deg degree degrees \xC2\xB0 ", unit.name, length) ? 1.0
                    : unit_word_listed("rad radian radians ", unit.name, length) ? 180.0 / PI
                                                                                 : 0.0;
    }
    return unit;
}

Detail detail_named(const char *heading, Unit *unit)
{
    const size_t bracket = strcspn(heading, "([{");
    Detail detail = find(heading, bracket);
    *unit = detail_unit(heading + bracket, detail);
    for (size_t split = 1; detail == DETAIL_COUNT && split < bracket; split++) {
        const Detail named = strchr(" _/", heading[split]) ? find(heading, split) : DETAIL_COUNT;
        *unit = detail_unit(heading + split, named);
        detail = unit->size > 0.0 ? named : DETAIL_COUNT;
    }
    const bool is_mass =
        detail == DETAIL_MEAN_ANOMALY && unit_parse(heading + bracket, QUANTITY_MASS).size > 0.0;
    return is_mass ? DETAIL_COUNT : detail;
}
