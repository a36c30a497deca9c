#include "io/table/table_row.h"

#include <math.h>
#include <string.h>

#include "base/text.h"

/* The first column to state a unit sets it for its quantity, if it `leads`. */
static bool settle_unit(const TableColumn *column, const char *name, bool leads, Unit *common,
                        double *scale, Error *error)
{
    *scale = 1.0;
    if (!column->present || !column->unit.name[0]) {
        return true;
    }
    if (!common->name[0] && leads) {
        *common = column->unit;
    } else if (common->size > 0.0 && column->unit.size > 0.0) {
        *scale = column->unit.size / common->size;
    } else if (common->name[0] && strcmp(common->name, column->unit.name) != 0) {
        return error_input(error, "cannot convert %s from '%s' to '%s': use one unit", name,
                           column->unit.name, common->name);
    }
    return true;
}

static bool settle_orbit_units(RowContext *context, Unit *length, Error *error)
{
    Unit degree = {.name = "deg", .size = 1.0};
    bool settled = true;
    context->detail_scales[DETAIL_E] = 1.0;
    for (Detail detail = DETAIL_A; settled && detail < DETAIL_SURFACE; detail++) {
        settled = detail == DETAIL_E ||
                  settle_unit(&context->layout.columns.details[detail], detail_name(detail), true,
                              detail < DETAIL_E ? length : &degree, &context->detail_scales[detail],
                              error);
    }
    return settled;
}

/* Lengths go by x, or else by an orbit's size. */
bool row_settle_units(RowContext *context, Unit units[QUANTITY_COUNT], Error *error)
{
    for (Role role = 0; role <= ROLE_RADIUS; role++) {
        if ((role == ROLE_RADIUS && !settle_orbit_units(context, &units[QUANTITY_LENGTH], error)) ||
            !settle_unit(&context->layout.columns.of[role], role_name(role), role != ROLE_RADIUS,
                         &units[role_quantity(role)], &context->scales[role], error)) {
            return false;
        }
    }
    units[QUANTITY_MASS].has_column = context->layout.columns.of[ROLE_MASS].present;
    units[QUANTITY_MASS].is_gm = context->layout.columns.mass_is_gm;
    if (column_is_stand_in(&context->layout.columns.of[ROLE_RADIUS])) {
        context->scales[ROLE_RADIUS] *= 0.5; /* It is a diameter. */
    }
    return true;
}

static bool check_width(const Layout *layout, const Record *record, Error *error)
{
    const size_t width = layout->columns.width;
    const size_t filled = record_filled(record);
    const bool is_short = record->fields.count < width;
    if (!is_short && (filled <= layout->columns.room || record_field(record, width)[0] == '#')) {
        return true;
    }
    const size_t found = is_short ? record->fields.count : filled;
    const char *fault = is_short ? "short" : "long";
    if (layout->header_line > 0) {
        return error_input(error, "a %s row: %zu fields, where the header on line %zu has %zu",
                           fault, found, layout->header_line, width);
    }
    return error_input(error, "a %s row: %zu fields, where %s has %zu", fault, found,
                       layout->source == NAMES_FROM_LIST ? "--columns" : "the first row", width);
}

const char *row_cell(const RowContext *context, const Record *record, Role role)
{
    const TableColumn *column = &context->layout.columns.of[role];
    return column->present ? record_field(record, column->index) : "";
}

const char *row_detail(const RowContext *context, const Record *record, Detail detail)
{
    const TableColumn *column = &context->layout.columns.details[detail];
    return column->present ? record_field(record, column->index) : "";
}

static bool read_number(RowContext *context, const char *field, Role role, size_t line,
                        double *value, Error *error)
{
    if (!field[0]) {
        const bool places = role <= ROLE_Y && !context->layout.columns.has_orbits;
        return (!places && role != ROLE_MASS) || !context->layout.columns.of[role].present ||
               error_input(error, "%s is empty", role_name(role));
    }
    if (!number_read(field, role_name(role), line, &context->decimal, value, error)) {
        return false;
    }
    *value *= context->scales[role];
    return (isfinite(*value) ||
            error_input(error, "%s is too large: %.60s", role_name(role), field)) &&
           (role < ROLE_MASS || *value >= 0.0 ||
            error_input(error, "%s is negative: %.60s", role_name(role), field));
}

static bool is_unknown(const char *field)
{
    return !field[0] || strcmp(field, "NA") == 0 ||
           (number_is_one(field) && !isfinite(number_or_nan(field)));
}

static bool read_numbers(RowContext *context, const Record *record, size_t line, double *values,
                         Error *error)
{
    for (Role role = 0; role <= ROLE_RADIUS; role++) {
        const char *field = row_cell(context, record, role);
        if (read_number(context, field, role, line, &values[role], error)) {
            continue;
        }
        if (role <= ROLE_Z || !is_unknown(field)) {
            return false;
        }
        if (context->unknown_line == 0) {
            context->unknown = *error;
            context->unknown_line = line;
        }
        values[role] = role < ROLE_MASS ? number_or_nan(field) : NAN;
    }
    return true;
}

static bool read_kind_by_example(const char *field, double *kind)
{
    static const char *const others[] = {
        [BODY_STAR] = "sun blackhole whitedwarf browndwarf reddwarf redgiant neutronstar pulsar ",
        [BODY_PLANET] = "moon satellite asteroid comet meteoroid dwarf dwarfplanet minorplanet "
                        "exoplanet planetoid gasgiant icegiant terrestrial rocky spacecraft probe ",
        [BODY_PARTICLE] = "dust gas debris tracer testparticle darkmatter atom ",
    };
    char word[UNIT_NAME_BYTES];
    unit_squeeze(field, strlen(field), word);
    for (BodyKind other = BODY_STAR; other <= BODY_PARTICLE; other++) {
        if (unit_word_listed(others[other], word, strlen(word))) {
            *kind = other;
            return true;
        }
    }
    return false;
}

bool row_read_kind(const char *field, double *kind, Error *error)
{
    size_t index;
    if (!field[0]) {
        return true;
    }
    if (!text_to_choice(field, BODY_KIND_NAMES, "kind", &index, error)) {
        return read_kind_by_example(field, kind);
    }
    *kind = (double)(BODY_STAR + index);
    return true;
}

static bool read_group(const char *field, double *group, Error *error)
{
    *group = field[0] ? number_or_nan(field) : 0.0;
    return (*group >= 0.0 && *group <= UINT32_MAX && *group == floor(*group)) ||
           error_input(error, "group is '%.60s', not a whole number from 0", field);
}

/* pandas writes 1.0 in a column that has an empty cell. */
static bool read_fixed(const char *field, double *fixed, Error *error)
{
    const double value = field[0] ? number_or_nan(field) : 0.0;
    bool set = value == 1.0;
    const bool read = value == 0.0 || set || text_to_switch(field, "value of fixed", &set, error);
    *fixed = set;
    return read;
}

bool row_read_color(const char *field, double *value, Error *error)
{
    Rgb color = {0};
    if (field[0] && !color_parse(field, &color)) {
        return error_input(error, "color is '%.60s', not #rrggbb or a CSS name such as orange",
                           field);
    }
    *value = field[0] ? (double)(color.red << 16 | color.green << 8 | color.blue) : NAN;
    return true;
}

static bool read_fields(RowContext *context, const Record *record, size_t line, DataFrame *frame,
                        Error *error)
{
    _Static_assert((int)ROLE_COLOR == (int)COLUMN_COLOR, "a role is its column");
    const size_t row = frame->count - 1;
    const char *first = record_field(record, 0);
    double of[STANDARD_COLUMNS] = {[COLUMN_MASS] = 1.0, [COLUMN_LINE] = (double)line};
    double id = number_or_nan(row_cell(context, record, ROLE_ID));
    if (context->layout.id_first &&
        !(number_read(first, "id", line, &context->decimal, &id, error) && id == floor(id))) {
        return error_input(error, "the id '%.60s' is not a whole number", first);
    }
    of[COLUMN_ID] = id >= 0.0 && id <= UINT32_MAX && id == floor(id) ? id : (double)row;
    const bool read =
        read_numbers(context, record, line, of, error) &&
        row_read_kind(row_cell(context, record, ROLE_KIND), &of[COLUMN_KIND], error) &&
        read_group(row_cell(context, record, ROLE_GROUP), &of[COLUMN_GROUP], error) &&
        row_read_color(row_cell(context, record, ROLE_COLOR), &of[COLUMN_COLOR], error) &&
        read_fixed(row_cell(context, record, ROLE_FIXED), &of[COLUMN_FIXED], error);
    for (size_t i = 0; i < STANDARD_COLUMNS; i++) {
        if (frame->columns[i].values) {
            frame->columns[i].values[row] = of[i];
        }
    }
    return read;
}

bool row_read(RowContext *context, const Record *record, size_t line, DataFrame *frame,
              Error *error)
{
    const Layout *layout = &context->layout;
    if (check_width(layout, record, error) && read_fields(context, record, line, frame, error)) {
        return true;
    }
    if (layout->source == NAMES_FROM_WIDTH) {
        const Error cause = *error;
        error_input(
            error,
            "%s (with no header, the columns are %smass,x,y,z,vx,vy,vz; --columns names others)",
            cause.message, layout->id_first ? "id," : "");
    }
    return false;
}
