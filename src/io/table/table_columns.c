#include "io/table/table_columns.h"

#include <stdio.h>
#include <string.h>

#include "base/color.h"
#include "base/text.h"
#include "io/table/table_number.h"

/* One name in a header. */
typedef struct Heading {
    char text[2 * UNIT_NAME_BYTES];
    char squeezed[UNIT_NAME_BYTES];
} Heading;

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

static bool is_terse(const TableColumn *column)
{
    return column->present && column->naming == NAMED_TERSELY;
}

bool column_is_stand_in(const TableColumn *column)
{
    return column->present && column->naming == NAMED_BY_STAND_IN;
}

static void add_column(Columns *columns, Role role, const TableColumn *column)
{
    TableColumn *held = &columns->of[role];
    if (!held->present || column->naming > held->naming) {
        *held = *column;
    } else if (held->naming == column->naming && role != ROLE_ID && role != ROLE_TIME &&
               !(role == ROLE_NAME && is_terse(held))) {
        error_input(&columns->doubt, "columns %zu and %zu both give %s", held->index + 1,
                    column->index + 1, role_name(role));
    }
}

/* Some letters have their role only in the right company: u, v and w as a set, and so px, py and
 * pz; r with no g. */
static void drop_lone_letters(Columns *columns, bool has_green)
{
    TableColumn *of = columns->of;
    const bool paired = is_terse(&of[ROLE_VX]) && is_terse(&of[ROLE_VY]);
    for (Role role = ROLE_VX; role <= ROLE_VZ; role++) {
        of[role].present &= paired || !is_terse(&of[role]);
    }
    const bool placed_by_p = column_is_stand_in(&of[ROLE_X]) && column_is_stand_in(&of[ROLE_Y]);
    for (Role role = ROLE_X; role <= ROLE_Z; role++) {
        of[role].present &= placed_by_p || !column_is_stand_in(&of[role]);
    }
    of[ROLE_RADIUS].present &= !(has_green && is_terse(&of[ROLE_RADIUS]));
    of[ROLE_TIME].present &= !(of[ROLE_FRAME].present && column_is_stand_in(&of[ROLE_TIME]));
}

static void take_gm_as_mass(Columns *columns)
{
    TableColumn *of = columns->of;
    columns->mass_is_gm =
        of[ROLE_GM].present && (!of[ROLE_MASS].present || column_is_stand_in(&of[ROLE_MASS]));
    of[ROLE_MASS] = columns->mass_is_gm ? of[ROLE_GM] : of[ROLE_MASS];
    of[ROLE_GM].present = false;
}

/* Whether a column with no role may be meant for this one: "mas", "planet_mass", "vx1". */
static bool resembles(const Columns *columns, Role role, const char *word)
{
    const bool is_velocity = role >= ROLE_VX && role <= ROLE_VZ;
    const char axis = "xyz"[role % 3];
    return (role == ROLE_MASS && strstr(word, "mass")) ||
           (is_velocity && word[0] == 'v' && word[1] == axis) ||
           (role == ROLE_VX && strstr(word, "velocity") && !columns->of[ROLE_VY].present) ||
           (role == ROLE_VY && word[0] == 'v' && strlen(word) == 2 &&
            columns->of[ROLE_VX].present) ||
           role_is_misspelt(role, word);
}

/* A simulation would start at rest, or with masses of 1, though the table seems to say otherwise.
 */
static void look_for_lack(Columns *columns, const char *heading)
{
    char word[UNIT_NAME_BYTES];
    unit_squeeze(heading, strcspn(heading, "([{"), word);
    const char *fault = strcmp(word, "speed") == 0 ? "gives no direction"
                        : strcmp(word, "dx") == 0  ? "may be a velocity, a step or an error"
                        : strcmp(word, "px") == 0  ? "may be a momentum or a place"
                                                   : NULL;
    if (fault && !columns->has_orbits && !columns->of[ROLE_VX].present &&
        !columns->of[ROLE_VY].present) {
        error_input(&columns->lack, "there is no vx or vy column, and '%s' %s", heading, fault);
    }
    for (Role role = 0; role < ROLE_GM && columns->lack.kind == ERROR_NONE; role++) {
        if (!columns->of[role].present && resembles(columns, role, word)) {
            error_input(&columns->lack, "there is no %s column, and '%s' may or may not be it",
                        role_name(role), heading);
        }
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
        for (Detail detail = 0; detail < DETAIL_SURFACE; detail++) {
            const TableColumn *column = &columns->details[detail];
            is_other &= !column->present || column->index != columns->named;
        }
        if (is_other && columns_have_position(columns)) {
            look_for_lack(columns, heading.text);
        }
        used += 1 + (size_t)snprintf(columns->other_names + used, sizeof heading.text, "%s",
                                     is_other ? record_unguarded(heading.text) : "");
    }
}

/* Letters such as a and e mean many things. They are elements in a table that says what each body
 * goes round, or that has no other positions. */
static void find_details(Columns *columns, const Record *header)
{
    TableColumn *details = columns->details;
    Error doubt = {0};
    bool has_place = false;
    const size_t filled = record_filled(header);
    for (size_t field = 0, index = 0; field < filled; index++) {
        Heading heading;
        field = take_heading(header, field, &heading);
        TableColumn column = {.present = true, .index = index};
        has_place |= role_of_heading(heading.text, &(Naming){0}, &(Unit){0}) == ROLE_X;
        const Detail detail = detail_named(heading.text, &column.unit);
        if (detail < DETAIL_SURFACE && details[detail].present) {
            error_input(&doubt, "columns %zu and %zu both give %s", details[detail].index + 1,
                        index + 1, detail_name(detail));
        } else if (detail != DETAIL_COUNT) {
            details[detail] = column;
            columns->has_looks |= detail >= DETAIL_SURFACE;
        }
    }
    /* Alone, L may be a luminosity. */
    details[DETAIL_MEAN_LONGITUDE].present &= details[DETAIL_PERIAPSIS_LONGITUDE].present;
    columns->has_orbits =
        (details[DETAIL_A].present || details[DETAIL_Q].present) &&
        (details[DETAIL_AROUND].present || (details[DETAIL_E].present && !has_place));
    for (Detail detail = 0; detail < DETAIL_SURFACE; detail++) {
        details[detail].present &= columns->has_orbits;
        columns->known += details[detail].present;
    }
    columns->doubt = columns->has_orbits ? doubt : columns->doubt;
}

void columns_from_header(Columns *columns, const Record *header)
{
    *columns = (Columns){0};
    find_details(columns, header);
    bool has_green = false;
    const size_t filled = record_filled(header);
    for (size_t field = 0; field < filled; columns->width++) {
        Heading heading;
        field = take_heading(header, field, &heading);
        has_green |= strcmp(heading.squeezed, "g") == 0;
        TableColumn column = {.present = true, .index = columns->width};
        const Role role = role_of_heading(heading.text, &column.naming, &column.unit);
        const bool is_element =
            columns->has_orbits && detail_named(heading.text, &(Unit){0}) < DETAIL_SURFACE;
        if (role != ROLE_COUNT && !is_element) {
            add_column(columns, role, &column);
        }
    }
    columns->room = columns->width + header->fields.count - filled;
    drop_lone_letters(columns, has_green);
    take_gm_as_mass(columns);
    keep_other_names(columns, header);
    for (Role role = 0; role < ROLE_ID; role++) {
        columns->known += columns->of[role].present;
    }
}

static bool check_listed(const Heading *heading, Error *error)
{
    TableColumn column;
    if (strcmp(heading->text, "-") == 0 ||
        role_of_heading(heading->text, &column.naming, &column.unit) != ROLE_COUNT ||
        detail_named(heading->text, &column.unit) != DETAIL_COUNT) {
        return true;
    }
    Suggestion suggestion = {.word = heading->text};
    for (Role role = 0; role < ROLE_COUNT; role++) {
        suggestion_offer(&suggestion, role_name(role));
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
    return columns_have_position(columns) ||
           error_input(error, "the list must name x and y, or a and e");
}

bool columns_have_position(const Columns *columns)
{
    return columns->has_orbits || (columns->of[ROLE_X].present && columns->of[ROLE_Y].present);
}

bool columns_fit_marked_row(const Columns *columns, const Record *row)
{
    const TableColumn *of = columns->of;
    const char *first = record_field(row, 0);
    const char *after = record_comment(first);
    Rgb color;
    const bool is_name = of[ROLE_NAME].present && of[ROLE_NAME].index == 0 && after &&
                         (*after ? *after != ' ' : row->separator != SEPARATOR_BLANKS);
    const bool is_color =
        of[ROLE_COLOR].present && of[ROLE_COLOR].index == 0 && color_parse(first, &color);
    return (is_name || is_color) && row->fields.count >= columns->width &&
           number_is_one(record_field(row, of[ROLE_X].index)) &&
           number_is_one(record_field(row, of[ROLE_Y].index));
}

void columns_shift(Columns *columns)
{
    for (Role role = 0; role < ROLE_COUNT; role++) {
        columns->of[role].index += columns->of[role].present;
    }
    for (Detail detail = 0; detail < DETAIL_COUNT; detail++) {
        columns->details[detail].index += columns->details[detail].present;
    }
    memmove(columns->other_names + 1, columns->other_names, sizeof columns->other_names - 1);
    columns->other_names[0] = columns->other_names[sizeof columns->other_names - 1] = '\0';
    columns->named++;
    columns->width++;
    columns->room++;
}

bool columns_take_units(Columns *columns, const Record *row)
{
    const TableColumn *size =
        &columns->details[columns->details[DETAIL_A].present ? DETAIL_A : DETAIL_Q];
    const char *x = record_field(row, size->present ? size->index : columns->of[ROLE_X].index);
    const bool names_unit = x[0] == '[' || x[0] == '(' || unit_parse(x, QUANTITY_LENGTH).size > 0.0;
    if (!names_unit ||
        (!size->present && strcmp(x, record_field(row, columns->of[ROLE_Y].index)) != 0)) {
        return false;
    }
    for (Detail detail = DETAIL_A; detail < DETAIL_SURFACE; detail++) {
        TableColumn *column = &columns->details[detail];
        if (column->present && !column->unit.name[0]) {
            column->unit = detail_unit(record_field(row, column->index), detail);
        }
    }
    for (Role role = 0; role <= ROLE_RADIUS; role++) {
        TableColumn *column = &columns->of[role];
        if (column->present && !column->unit.name[0]) {
            const Role given = role == ROLE_MASS && columns->mass_is_gm ? ROLE_GM : role;
            column->unit = unit_parse(record_field(row, column->index), role_quantity(given));
        }
    }
    return true;
}
