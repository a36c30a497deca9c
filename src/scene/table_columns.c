#include "scene/table_columns.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

/* Names are squeezed, and each has a space after it. */
#define POSITION(a)                                                                 \
    a, QUANTITY_LENGTH,                                                             \
        a " pos" a " " a "pos position" a " " a "position " a "coord coord" a " " a \
          "coordinate r" a " q" a " ",                                              \
        a "0 ", "p" a " "
#define VELOCITY(a, letter)                                                        \
    "v" a, QUANTITY_SPEED,                                                         \
        "v" a " vel" a " " a "vel velocity" a " " a "velocity " a "dot d" a "dt "  \
        "speed" a " " a "speed vitesse" a " geschwindigkeit" a " velocidad" a " ", \
        "v" a "0 v0" a " " letter " ", ""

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
    [ROLE_MASS] = {"mass", QUANTITY_MASS, "mass masses masse masa massa ", "m ", "weight "},
    [ROLE_RADIUS] = {"radius", QUANTITY_LENGTH, "radius radii ", "r rad ", "diameter diam "},
    [ROLE_NAME] = {"name", QUANTITY_NONE, "name names bodyname ", "label body object planet ", ""},
    [ROLE_KIND] = {"kind", QUANTITY_NONE, "kind ", "", ""},
    [ROLE_GROUP] = {"group", QUANTITY_NONE, "group ", "", ""},
    [ROLE_FIXED] = {"fixed", QUANTITY_NONE, "fixed ", "static pinned ", ""},
    [ROLE_COLOR] = {"color", QUANTITY_NONE, "color colour ", "", ""},
    [ROLE_FRAME] = {"frame", QUANTITY_NONE, "frame ", "", ""},
};

/* One name in a header. */
typedef struct Heading {
    char text[2 * UNIT_NAME_BYTES];
    char squeezed[UNIT_NAME_BYTES];
} Heading;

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
    for (Role role = 0; role < ROLE_COUNT; role++) {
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

/* A name may have any unit after it in brackets, as in "x [furlong]", or a known one after a
 * break, as in "x_km" and "x in km". So "x_error" has no role. */
static Role classify(const char *text, Column *column)
{
    const size_t bracket = strcspn(text, "([{");
    Role role = find_role(text, bracket, &column->naming);
    if (role != ROLE_COUNT) {
        column->unit = unit_parse(text + bracket, roles[role].quantity);
        return role;
    }
    for (size_t split = 1; split < bracket; split++) {
        const bool camel =
            islower((unsigned char)text[split - 1]) && isupper((unsigned char)text[split]);
        if (!camel && !strchr(" _-/,.", text[split])) {
            continue;
        }
        role = find_role(text, split, &column->naming);
        if (role != ROLE_COUNT) {
            const bool in =
                strncmp(text + split, " in ", 4) == 0 || strncmp(text + split, "_in_", 4) == 0;
            column->unit = unit_parse(text + split + (in ? 4 : 0), roles[role].quantity);
            if (column->unit.size > 0.0) {
                return role;
            }
        }
    }
    return ROLE_COUNT;
}

/* Where blanks separate the names, "x [km]" is still one. Returns the next field. */
static size_t take_heading(const Record *header, size_t field, Heading *heading)
{
    const char *next = record_field(header, field + 1);
    const bool has_unit = header->separator == SEPARATOR_BLANKS && (*next == '(' || *next == '[');
    snprintf(heading->text, sizeof heading->text, "%s%s", record_field(header, field),
             has_unit ? next : "");
    unit_squeeze(heading->text, strlen(heading->text), heading->squeezed);
    return field + 1 + has_unit;
}

static bool is_terse(const Column *column)
{
    return column->present && column->naming == NAMED_TERSELY;
}

bool column_is_stand_in(const Column *column)
{
    return column->present && column->naming == NAMED_BY_STAND_IN;
}

static void add_column(Columns *columns, Role role, const Column *column)
{
    Column *held = &columns->of[role];
    if (!held->present || column->naming > held->naming) {
        *held = *column;
    } else if (held->naming == column->naming && !(role == ROLE_NAME && is_terse(held))) {
        error_input(&columns->doubt, "columns %zu and %zu both give %s", held->index + 1,
                    column->index + 1, roles[role].name);
    }
}

/* Some letters have their role only in the right company: u, v and w as a set, and so px, py and
 * pz; r with no g. */
static void drop_lone_letters(Columns *columns, bool has_green)
{
    Column *of = columns->of;
    const bool paired = is_terse(&of[ROLE_VX]) && is_terse(&of[ROLE_VY]);
    for (Role role = ROLE_VX; role <= ROLE_VZ; role++) {
        of[role].present &= paired || !is_terse(&of[role]);
    }
    const bool placed_by_p = column_is_stand_in(&of[ROLE_X]) && column_is_stand_in(&of[ROLE_Y]);
    for (Role role = ROLE_X; role <= ROLE_Z; role++) {
        of[role].present &= placed_by_p || !column_is_stand_in(&of[role]);
    }
    of[ROLE_RADIUS].present &= !(has_green && is_terse(&of[ROLE_RADIUS]));
}

/* Skipping "planet_mass" would give every body a mass of 1 without a word. */
static void doubt_near_misses(Columns *columns, const Record *header)
{
    for (size_t field = 0; field < header->fields.count;) {
        Heading heading;
        field = take_heading(header, field, &heading);
        const char *word = heading.squeezed;
        Role role = strstr(word, "mass") ? ROLE_MASS : ROLE_COUNT;
        if (word[0] == 'v' && word[1] >= 'x' && word[1] <= 'z') {
            role = (Role)(ROLE_VX + (word[1] - 'x'));
        } else if (strstr(word, "velocity") && !columns->of[ROLE_VY].present) {
            role = ROLE_VX;
        }
        if (role != ROLE_COUNT && !columns->of[role].present) {
            error_input(&columns->doubt, "there is no %s column, and '%s' may or may not be it",
                        roles[role].name, heading.text);
        }
    }
}

/* A simulation would start at rest, though the table seems to say how its bodies move. A recording
 * needs no velocities. */
static void doubt_motion(Columns *columns, const Record *header)
{
    const Column *of = columns->of;
    Error doubt = {0};
    bool exempt = of[ROLE_VX].present || of[ROLE_VY].present || of[ROLE_FRAME].present;
    for (size_t field = 0; field < header->fields.count;) {
        Heading heading;
        char word[UNIT_NAME_BYTES];
        field = take_heading(header, field, &heading);
        unit_squeeze(heading.text, strcspn(heading.text, "([{"), word);
        const char *fault = strcmp(word, "speed") == 0 ? "gives no direction"
                            : strcmp(word, "dx") == 0  ? "may be a velocity, a step or an error"
                            : strcmp(word, "px") == 0 && !column_is_stand_in(&of[ROLE_X])
                                ? "may be a momentum or a place"
                                : NULL;
        if (fault) {
            error_input(&doubt, "there is no vx or vy column, and '%s' %s", heading.text, fault);
        }
        exempt |= strcmp(word, "time") == 0;
    }
    if (!exempt && doubt.kind != ERROR_NONE) {
        columns->doubt = doubt;
    }
}

static void keep_other_names(Columns *columns, const Record *header)
{
    Heading heading;
    size_t used = 0;
    for (size_t field = 0; columns->named < columns->width &&
                           used + sizeof heading.text <= sizeof columns->other_names;
         columns->named++) {
        field = take_heading(header, field, &heading);
        bool is_other = strcmp(heading.text, "-") != 0;
        for (Role role = 0; role < ROLE_COUNT; role++) {
            is_other &= !columns->of[role].present || columns->of[role].index != columns->named;
        }
        used += 1 + (size_t)snprintf(columns->other_names + used, sizeof heading.text, "%s",
                                     is_other ? record_unguarded(heading.text) : "");
    }
}

void columns_from_header(Columns *columns, const Record *header)
{
    *columns = (Columns){0};
    bool has_green = false;
    const size_t filled = record_filled(header);
    for (size_t field = 0; field < filled; columns->width++) {
        Heading heading;
        field = take_heading(header, field, &heading);
        has_green |= strcmp(heading.squeezed, "g") == 0;
        Column column = {.present = true, .index = columns->width};
        const Role role = classify(heading.text, &column);
        if (role != ROLE_COUNT) {
            add_column(columns, role, &column);
        }
    }
    columns->room = columns->width + header->fields.count - filled;
    drop_lone_letters(columns, has_green);
    doubt_motion(columns, header);
    doubt_near_misses(columns, header);
    keep_other_names(columns, header);
    for (Role role = 0; role < ROLE_COUNT; role++) {
        columns->known += columns->of[role].present;
    }
}

static bool check_listed(const Heading *heading, Error *error)
{
    Column column;
    if (strcmp(heading->text, "-") == 0 || classify(heading->text, &column) != ROLE_COUNT ||
        unit_word_listed("id time ", heading->squeezed, strlen(heading->squeezed))) {
        return true;
    }
    Suggestion suggestion = {.word = heading->text};
    for (Role role = 0; role < ROLE_COUNT; role++) {
        suggestion_offer(&suggestion, roles[role].name);
    }
    return error_input(error, "unknown column '%s'; did you mean '%s'? (- skips a column)",
                       heading->text, suggestion.nearest);
}

bool columns_from_list(Columns *columns, const char *list, Record *scratch, Error *error)
{
    record_split(scratch, list, strchr(list, ',') ? SEPARATOR_COMMA : SEPARATOR_BLANKS);
    for (size_t field = 0; field < scratch->fields.count;) {
        Heading heading;
        field = take_heading(scratch, field, &heading);
        if (!check_listed(&heading, error)) {
            return false;
        }
    }
    columns_from_header(columns, scratch);
    if (columns->doubt.kind != ERROR_NONE) {
        *error = columns->doubt;
        return false;
    }
    return columns_have_position(columns) || error_input(error, "the list must name x and y");
}

bool columns_have_position(const Columns *columns)
{
    return columns->of[ROLE_X].present && columns->of[ROLE_Y].present;
}

void columns_shift(Columns *columns)
{
    for (Role role = 0; role < ROLE_COUNT; role++) {
        columns->of[role].index += columns->of[role].present;
    }
    memmove(columns->other_names + 1, columns->other_names, sizeof columns->other_names - 1);
    columns->other_names[0] = columns->other_names[sizeof columns->other_names - 1] = '\0';
    columns->named++;
    columns->width++;
    columns->room++;
}

bool columns_take_units(Columns *columns, const Record *row)
{
    const char *x = record_field(row, columns->of[ROLE_X].index);
    const bool names_unit = x[0] == '[' || x[0] == '(' || unit_parse(x, QUANTITY_LENGTH).size > 0.0;
    if (!names_unit || strcmp(x, record_field(row, columns->of[ROLE_Y].index)) != 0) {
        return false;
    }
    for (Role role = 0; role <= ROLE_RADIUS; role++) {
        Column *column = &columns->of[role];
        if (column->present && !column->unit.name[0]) {
            column->unit = unit_parse(record_field(row, column->index), roles[role].quantity);
        }
    }
    return true;
}
