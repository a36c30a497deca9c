#include "io/binary/snapshot_columns.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/scalar.h"
#include "base/text.h"

/* A galaxy formation model writes hundreds of fields, which would fill the memory. */
enum {
    MAX_EXTRA_VALUES = 32000000
};

/* The second names are those of GADGET-3 as EAGLE had it, of GADGET-4 and of SWIFT's black holes.
 */
static const SnapshotField standard[] = {
    {"Coordinates", 3, COLUMN_X},  {"IntCoordinates", 3, COLUMN_X},
    {"Velocities", 3, COLUMN_VX},  {"Velocity", 3, COLUMN_VX},
    {"Masses", 1, COLUMN_MASS},    {"Mass", 1, COLUMN_MASS},
    {"ParticleIDs", 1, COLUMN_ID}, {"DynamicalMasses", 1, COLUMN_MASS},
};

/* The starts of the names of the fields that are the last to be left out. */
static const char *const favorites[] = {
    "Densit", "Temperature", "InternalEnerg", "Potential", "StarFormationRate", "SmoothingLength",
};

static size_t rank_of(const SnapshotField *field)
{
    for (size_t i = 0; field->width == 1 && i < COUNT_OF(favorites); i++) {
        if (strncmp(field->name, favorites[i], strlen(favorites[i])) == 0) {
            return i;
        }
    }
    return COUNT_OF(favorites) + field->width;
}

static int compare_fields(const void *first, const void *second)
{
    const size_t a = rank_of(first);
    const size_t b = rank_of(second);
    return a != b ? (a > b) - (a < b)
                  : strcmp(((const SnapshotField *)first)->name,
                           ((const SnapshotField *)second)->name);
}

/* Moves past the next name of a list. */
static void take_name(const char **list, char name[FIELD_NAME_BYTES])
{
    const size_t length = strcspn(*list, ", ");
    snprintf(name, FIELD_NAME_BYTES, "%.*s", (int)length, *list);
    *list += length + strspn(*list + length, ", ");
}

static bool is_listed(const char *list, const char *field)
{
    char name[FIELD_NAME_BYTES] = "";
    while (*list && strcasecmp(name, field) != 0) {
        take_name(&list, name);
    }
    return strcasecmp(name, field) == 0;
}

/* A later snapshot may have stars where the first has none, so the list is not held to the file. */
static void check_wanted(const SnapshotSurvey *survey, const char *wanted)
{
    while (*wanted) {
        char name[FIELD_NAME_BYTES];
        take_name(&wanted, name);
        Suggestion suggestion = {.word = name};
        bool found = !name[0];
        for (size_t i = 0; i < survey->fields.count; i++) {
            found |= strcasecmp(survey->fields.items[i].name, name) == 0;
            suggestion_offer(&suggestion, survey->fields.items[i].name);
        }
        if (!found) {
            frame_send_warning("there is no field '%s'; did you mean '%s'?", name,
                               suggestion.nearest);
        }
    }
}

bool snapshot_choose_columns(SnapshotSurvey *survey, const char *wanted, Error *error)
{
    SnapshotField *fields = survey->fields.items;
    qsort(fields, survey->fields.count, sizeof *fields, compare_fields);
    check_wanted(survey, wanted);
    const size_t room = min_size(MAX_EXTRA_VALUES / survey->total, MAX_COLUMNS);
    size_t used = 0;
    char left_out[ERROR_MESSAGE_BYTES / 2] = "";
    for (SnapshotField *field = fields; field < fields + survey->fields.count; field++) {
        for (const SnapshotField *known = standard; known < standard + COUNT_OF(standard);
             known++) {
            if (strcmp(field->name, known->name) == 0 && field->width != known->width) {
                return error_input(error, "%s has %zu numbers a particle, not %zu", field->name,
                                   field->width, known->width);
            }
            field->column = strcmp(field->name, known->name) == 0 ? known->column : field->column;
        }
        if (field->column != NO_COLUMN || (wanted[0] && !is_listed(wanted, field->name))) {
            continue;
        }
        if (field->width <= room - used) {
            field->column = STANDARD_COLUMNS + used;
            used += field->width;
        } else {
            snprintf(left_out + strlen(left_out), sizeof left_out - strlen(left_out), " %s",
                     field->name);
        }
    }
    if (left_out[0]) {
        frame_send_warning("so many particles leave room for %zu more columns; choose the fields "
                           "with --columns. Left out:%s",
                           room, left_out);
    }
    return true;
}

/* Three numbers are a vector, and others are counted from 0. */
static void send_component(const SnapshotField *field, size_t index, Run rows, const double *values,
                           size_t stride)
{
    char name[RUN_NAME_BYTES];
    if (field->width == 1) {
        snprintf(name, sizeof name, "%s", field->name);
    } else if (field->width == 3) {
        snprintf(name, sizeof name, "%s_%c", field->name, "xyz"[index]);
    } else {
        snprintf(name, sizeof name, "%s_%u", field->name, (unsigned)index);
    }
    frame_send_numbers((Run){field->column + index, name, rows.first, rows.count}, values, stride);
}

static bool send_ids(Hdf5Object dataset, Hdf5Shape shape, Run rows, Error *error)
{
    uint64_t *ids = hdf5_read_wholes(dataset, "ParticleIDs", shape, error);
    double *values = ids ? malloc(rows.count * sizeof *values) : NULL;
    if (!values) {
        const bool was_read = ids != NULL;
        free(ids);
        return was_read && error_no_memory(error);
    }
    bool any_rest = false;
    for (size_t i = 0; i < rows.count; i++) {
        values[i] = (double)(ids[i] - id_rest(ids[i]));
        any_rest |= id_rest(ids[i]) > 0;
    }
    frame_send_numbers((Run){COLUMN_ID, NULL, rows.first, rows.count}, values, 1);
    for (size_t i = 0; any_rest && i < rows.count; i++) {
        values[i] = (double)id_rest(ids[i]);
    }
    if (any_rest) {
        frame_send_numbers((Run){COLUMN_ID_REST, NULL, rows.first, rows.count}, values, 1);
    }
    free(ids);
    free(values);
    return true;
}

static bool send_values(const SnapshotSurvey *survey, const SnapshotField *field,
                        Hdf5Object dataset, Hdf5Shape shape, Run rows, Error *error)
{
    double *values = hdf5_read_reals(dataset, field->name, shape, error);
    if (!values) {
        return false;
    }
    /* GADGET-4 can spread the box over the whole range of an integer. */
    if (strcmp(field->name, "IntCoordinates") == 0) {
        const double unit =
            ldexp(survey->header.box[0], -CHAR_BIT * (int)min_size(shape.integer_bytes, 16));
        for (size_t i = 0; i < 3 * rows.count; i++) {
            values[i] *= unit;
        }
    }
    for (size_t index = 0; index < shape.width; index++) {
        send_component(field, index, rows, values + index, (size_t)shape.width);
    }
    free(values);
    return true;
}

static bool send_field(const SnapshotSurvey *survey, const SnapshotField *field, Hdf5Object group,
                       Run rows, Error *error)
{
    Hdf5Object dataset;
    Hdf5Shape shape;
    bool whole = hdf5_open_member(group, field->name, &dataset, error) &&
                 hdf5_shape(dataset, field->name, &shape, error);
    if (whole && shape.width > 0) {
        whole = shape.rows != rows.count || shape.width > field->width ||
                        (field->column < STANDARD_COLUMNS && shape.width != field->width)
                    ? error_input(error, "%s has the wrong shape for %zu particles", field->name,
                                  rows.count)
                : field->column == COLUMN_ID
                    ? send_ids(dataset, shape, rows, error)
                    : send_values(survey, field, dataset, shape, rows, error);
    }
    hdf5_close(dataset);
    return whole;
}

/* `context` holds each type's next row. */
static bool send_group(SnapshotSurvey *survey, ParticleGroup particles, void *context, Error *error)
{
    size_t *next_row = (size_t *)context + particles.type;
    const Run rows = {.first = *next_row, .count = particles.count};
    *next_row += particles.count;
    for (size_t i = 0; i < survey->fields.count; i++) {
        const SnapshotField *field = &survey->fields.items[i];
        if (field->column != NO_COLUMN &&
            !send_field(survey, field, particles.group, rows, error)) {
            return false;
        }
    }
    return true;
}

bool snapshot_send_columns(SnapshotSurvey *survey, Error *error)
{
    const SnapshotHeader *header = &survey->header;
    bool has_masses = false;
    /* Empty runs put the columns in order, whichever type has each. */
    for (size_t i = 0; i < survey->fields.count; i++) {
        const SnapshotField *field = &survey->fields.items[i];
        for (size_t index = 0; field->column != NO_COLUMN && index < field->width; index++) {
            send_component(field, index, (Run){0}, &(double){0.0}, 0);
        }
        has_masses |= field->column == COLUMN_MASS;
    }
    for (size_t type = 0; type < MAX_PARTICLE_TYPES; type++) {
        has_masses |= header->masses[type] > 0.0;
    }
    size_t firsts[MAX_PARTICLE_TYPES];
    for (size_t type = 0, row = 0; type < MAX_PARTICLE_TYPES; row += survey->counts[type++]) {
        const size_t count = survey->counts[type];
        const char *name = particle_type_name(header->scheme, type);
        firsts[type] = row;
        frame_send_numbers((Run){COLUMN_GROUP, NULL, row, count}, &(double){(double)type}, 0);
        frame_send_texts((Run){COLUMN_NAME, NULL, row, count}, &name, 0);
        if (has_masses) {
            frame_send_numbers((Run){COLUMN_MASS, NULL, row, count},
                               &(double){header->masses[type] > 0.0 ? header->masses[type] : NAN},
                               0);
        }
    }
    return snapshot_visit(survey, send_group, firsts, error);
}
