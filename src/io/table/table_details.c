#include "io/table/table_details.h"

#include <string.h>
#include <strings.h>

#include "base/text.h"

typedef struct LookNumber {
    size_t offset;
    double low;
    double high;
} LookNumber;

static const LookNumber look_numbers[DETAIL_COUNT] = {
    [DETAIL_ATMOSPHERE] = {offsetof(BodyLook, atmosphere), 0.0, 1.0},
    [DETAIL_TILT] = {offsetof(BodyLook, tilt), -180.0, 180.0},
    [DETAIL_TILT_NODE] = {offsetof(BodyLook, tilt_node), -360.0, 360.0},
    [DETAIL_ROTATION] = {offsetof(BodyLook, rotation), -LONGEST_ROTATION, LONGEST_ROTATION},
    [DETAIL_RING_INNER] = {offsetof(BodyLook, ring_inner), 1.0, WIDEST_RING},
    [DETAIL_RING_OUTER] = {offsetof(BodyLook, ring_outer), 0.0, WIDEST_RING},
};

static bool has_state(const DataFrame *frame, size_t row)
{
    bool any = false;
    for (size_t column = COLUMN_X; column <= COLUMN_VZ; column++) {
        any |= data_frame_value(frame, column, row) != 0.0;
    }
    return any;
}

/* Tables that give several forms of one element, as catalogues do, are read by the first. */
static OrbitalElements elements_from(const double of[DETAIL_COUNT])
{
    const bool by_axis = !isnan(of[DETAIL_A]) && (of[DETAIL_E] != 1.0 || isnan(of[DETAIL_Q]));
    const double longitude = of[DETAIL_PERIAPSIS_LONGITUDE];
    const double node = isnan(of[DETAIL_NODE]) ? 0.0 : of[DETAIL_NODE];
    const double mean = isnan(of[DETAIL_MEAN_ANOMALY]) ? of[DETAIL_MEAN_LONGITUDE] - longitude
                                                       : of[DETAIL_MEAN_ANOMALY];
    return (OrbitalElements){
        .a = by_axis ? of[DETAIL_A] : NAN,
        .q = by_axis ? NAN : of[DETAIL_Q],
        .e = of[DETAIL_E],
        .inclination = of[DETAIL_INCLINATION],
        .node = of[DETAIL_NODE],
        .periapsis = isnan(of[DETAIL_PERIAPSIS]) ? longitude - node : of[DETAIL_PERIAPSIS],
        .anomaly = of[DETAIL_ANOMALY],
        .mean_anomaly = isnan(of[DETAIL_ANOMALY]) ? mean : NAN,
    };
}

/* The row of the body that all go round has blanks or zeros for its elements. */
static bool read_orbit(RowContext *context, const Record *record, const DataFrame *frame,
                       StringTable *strings, BodyDetails *details, Error *error)
{
    const size_t row = frame->count - 1;
    const size_t line = (size_t)data_frame_value(frame, COLUMN_LINE, row);
    const char *around = record_unguarded(row_detail(context, record, DETAIL_AROUND));
    around = strcmp(around, "-") == 0 || strcasecmp(around, "none") == 0 ? "" : around;
    bool orbits = around[0] != '\0';
    double of[DETAIL_COUNT] = {0};
    for (Detail detail = DETAIL_A; detail < DETAIL_SURFACE; detail++) {
        const char *field = row_detail(context, record, detail);
        of[detail] = NAN;
        if (field[0] &&
            !number_read(field, detail_name(detail), line, &context->decimal, &of[detail], error)) {
            return false;
        }
        of[detail] *= context->detail_scales[detail];
        orbits |= fabs(of[detail]) > 0.0;
    }
    if (!orbits) {
        return true;
    }
    if (has_state(frame, row)) {
        return error_input(error, "the row gives both a state and an orbit: leave one blank");
    }
    if (!(fabs(of[DETAIL_A]) > 0.0 || of[DETAIL_Q] > 0.0) && of[DETAIL_MEAN_ANOMALY] > 0.0 &&
        !context->layout.columns.of[ROLE_MASS].present) {
        return error_input(
            error, "the row has a mean anomaly and no a or q: if M is the mass, call it mass");
    }
    const RowOrbit orbit = {(uint32_t)row,
                            string_table_intern(strings, around, strlen(around), error),
                            elements_from(of)};
    return orbit.around && (LIST_APPEND(&details->orbits, orbit) || error_no_memory(error));
}

static bool read_look_field(const char *field, Detail detail, BodyLook *look, Error *error)
{
    size_t index;
    if (!field[0] || strcasecmp(field, "auto") == 0) {
        return true;
    }
    if (detail == DETAIL_SURFACE) {
        const bool known = text_to_choice(field, surface_names, "surface", &index, error);
        look->surface = known ? (PlanetSurface)index : PLANET_AUTO;
        return known;
    }
    const LookNumber *number = &look_numbers[detail];
    const double value = number_or_nan(field);
    if (!(value >= number->low && value <= number->high)) {
        return error_input(error, "%s is '%.60s', not a number from %g to %g", detail_name(detail),
                           field, number->low, number->high);
    }
    memcpy((char *)look + number->offset, &value, sizeof value);
    return true;
}

static bool read_look(RowContext *context, const Record *record, const DataFrame *frame,
                      BodyDetails *details)
{
    const size_t row = frame->count - 1;
    RowLook found = {(uint32_t)row, AUTOMATIC_LOOK};
    for (Detail detail = DETAIL_SURFACE; detail < DETAIL_COUNT; detail++) {
        Error fault;
        if (!read_look_field(row_detail(context, record, detail), detail, &found.look, &fault) &&
            context->unread_look_line == 0) {
            context->unread_look = fault;
            context->unread_look_line = (size_t)data_frame_value(frame, COLUMN_LINE, row);
        }
    }
    return body_look_is_automatic(&found.look) || LIST_APPEND(&details->looks, found);
}

bool details_read(RowContext *context, const Record *record, const DataFrame *frame,
                  StringTable *strings, BodyDetails *details, Error *error)
{
    const Columns *columns = &context->layout.columns;
    if (frame->count == 1) {
        details->orbits.count = details->looks.count = 0;
    }
    return (!columns->has_orbits || read_orbit(context, record, frame, strings, details, error)) &&
           (!columns->has_looks || frame->number > 0 ||
            read_look(context, record, frame, details) || error_no_memory(error));
}

void details_print_look_header(Buffer *text)
{
    for (Detail detail = DETAIL_SURFACE; detail < DETAIL_COUNT; detail++) {
        buffer_printf(text, ",%s", detail_name(detail));
    }
}

void details_print_look(const BodyLook *look, Buffer *text)
{
    buffer_printf(text, ",%s", look->surface == PLANET_AUTO ? "" : surface_names[look->surface]);
    for (Detail detail = DETAIL_ATMOSPHERE; detail < DETAIL_COUNT; detail++) {
        char real[REAL_TEXT_BYTES];
        double value;
        memcpy(&value, (const char *)look + look_numbers[detail].offset, sizeof value);
        buffer_append_text(text, ",");
        buffer_append(text, real, isnan(value) ? 0 : text_from_real(value, real));
    }
}
