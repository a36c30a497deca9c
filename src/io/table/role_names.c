#include "io/table/role_names.h"

#include <ctype.h>
#include <string.h>

/* Names are squeezed, and each has a space after it. */
#define POSITION(a)                                                                 \
    a, QUANTITY_LENGTH,                                                             \
        a " pos" a " " a "pos position" a " " a "position " a "coord coord" a " " a \
          "coordinate r" a " q" a " ",                                              \
        a "0 ", "p" a " " a "u "
#define VELOCITY(a, letter)                                                                        \
    "v" a, QUANTITY_SPEED,                                                                         \
        "v" a " " a "v vel" a " " a "vel velo" a " velocities" a " velocity" a " " a "velocity " a \
        "dot d" a "dt "                                                                            \
        "speed" a " " a "speed vitesse" a " geschwindigkeit" a " velocidad" a " ",                 \
        "v" a "0 v0" a " " letter " ", "u" a " "

static const struct {
    const char *name;
    Quantity quantity;
    const char *aliases;
    const char *terse_aliases;
    const char *stand_ins;
} roles[ROLE_COUNT] = {
    [ROLE_X] = {POSITION("x")},
    [ROLE_Y] = {POSITION("y")},
    [ROLE_Z] = {POSITION("z")},
    [ROLE_VX] = {VELOCITY("x", "u")},
    [ROLE_VY] = {VELOCITY("y", "v")},
    [ROLE_VZ] = {VELOCITY("z", "w")},
    [ROLE_MASS] = {"mass", QUANTITY_MASS, "mass masses masse masa massa ", "m m0 mass0 ",
                   "weight "},
    [ROLE_RADIUS] = {"radius", QUANTITY_LENGTH, "radius radii ", "r rad ", "diameter diam "},
    [ROLE_NAME] = {"name", QUANTITY_NONE, "name names bodyname ", "label body object planet ", ""},
    [ROLE_KIND] = {"kind", QUANTITY_NONE, "kind ", "", ""},
    [ROLE_GROUP] = {"group", QUANTITY_NONE, "group ", "", ""},
    [ROLE_FIXED] = {"fixed", QUANTITY_NONE, "fixed ", "static pinned ", ""},
    [ROLE_COLOR] = {"color", QUANTITY_NONE, "color colour ", "", ""},
    [ROLE_FRAME] = {"frame", QUANTITY_NONE, "frame frames frameid frameindex frameno framenumber ",
                    "", ""},
    [ROLE_ID] = {"id", QUANTITY_NONE,
                 "id ids particleid particleids bodyid atomid objectid objid starid planetid "
                 "trackid agentid identifier ",
                 "pid uid particle track hash ", ""},
    [ROLE_TIME] = {"time", QUANTITY_TIME,
                   "time times simtime timems timeus timens timeps timefs zeit temps tiempo ",
                   "t jd jdtdb mjd timestamp datetime ",
                   "step steps timestep nstep istep iteration iter tick cycle snapshot snap "
                   "epoch date "},
    [ROLE_GM] = {"GM", QUANTITY_GM, "gm gmass gravitationalparameter ", "mu \xCE\xBC ", ""},
};

const char *role_name(Role role)
{
    return roles[role].name;
}

Quantity role_quantity(Role role)
{
    return roles[role].quantity;
}

/* The role that the first `length` bytes name, or ROLE_COUNT. */
static Role find_role(const char *text, size_t length, Naming *naming)
{
    char word[UNIT_NAME_BYTES];
    unit_squeeze(text, length, word);
    const bool is_temperature = text[0] == 'T' && !word[1];
    for (Role role = 0; role < ROLE_COUNT && !is_temperature; role++) {
        if (unit_word_listed(roles[role].stand_ins, word, strlen(word))) {
            *naming = NAMED_BY_STAND_IN;
            return role;
        }
        if (unit_word_listed(roles[role].terse_aliases, word, strlen(word))) {
            *naming = NAMED_TERSELY;
            return role;
        }
        if (unit_word_listed(roles[role].aliases, word, strlen(word))) {
            *naming = strcmp(word, roles[role].name) == 0 ? NAMED_EXACTLY : NAMED_BY_ALIAS;
            return role;
        }
    }
    return ROLE_COUNT;
}

Role role_named(const char *word, size_t length)
{
    Naming naming = NAMED_BY_STAND_IN;
    const Role role = find_role(word, length, &naming);
    return naming >= NAMED_BY_ALIAS ? role : ROLE_COUNT;
}

Role role_of_heading(const char *text, Naming *naming, Unit *unit)
{
    const size_t bracket = strcspn(text, "([{");
    Role role = find_role(text, bracket, naming);
    if (role != ROLE_COUNT) {
        *unit = unit_parse(text + bracket, roles[role].quantity);
        return role;
    }
    for (size_t split = 1; split < bracket; split++) {
        const bool camel =
            islower((unsigned char)text[split - 1]) && isupper((unsigned char)text[split]);
        if (!camel && !strchr(" _-/,.", text[split])) {
            continue;
        }
        role = find_role(text, split, naming);
        if (role != ROLE_COUNT) {
            const bool in =
                strncmp(text + split, " in ", 4) == 0 || strncmp(text + split, "_in_", 4) == 0;
            *unit = unit_parse(text + split + (in ? 4 : 0), roles[role].quantity);
            if (unit->size > 0.0) {
                return role;
            }
        }
    }
    return ROLE_COUNT;
}

/* Whether one slip of the hand turns `name`, which a space ends, into `word`: a letter added, left
 * out or changed, or two swapped. */
static bool is_slip_of(const char *word, const char *name)
{
    while (*word && *word == *name) {
        word++;
        name++;
    }
    size_t typed = strlen(word);
    size_t meant = strcspn(name, " ");
    while (typed > 0 && meant > 0 && word[typed - 1] == name[meant - 1]) {
        typed--;
        meant--;
    }
    return (typed <= 1 && meant <= 1) ||
           (typed == 2 && meant == 2 && word[0] == name[1] && word[1] == name[0]);
}

/* Names that are shorter than this are all a slip from one another. */
enum {
    SHORTEST_MISSPELT = 4
};

bool role_is_misspelt(Role role, const char *word)
{
    const bool has_axis = role <= ROLE_VZ;
    const char axis = "xyz"[role % 3];
    const bool matters = role <= ROLE_RADIUS || role == ROLE_FIXED || role == ROLE_FRAME;
    if ((!matters && role != ROLE_TIME) || (has_axis && !strchr(word, axis))) {
        return false;
    }
    const char *names = has_axis ? roles[role].aliases : roles[role].name;
    for (; *names; names += strcspn(names, " "), names += *names == ' ') {
        if (strcspn(names, " ") >= SHORTEST_MISSPELT && is_slip_of(word, names)) {
            return true;
        }
    }
    return false;
}
