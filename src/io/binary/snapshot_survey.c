#include "io/binary/snapshot_survey.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/scalar.h"

enum {
    MAX_PARTS = 65536
};

size_t snapshot_part_stem(const char *path)
{
    const char *ending = strrchr(path, '.');
    const char *number = ending;
    while (number && number > path && number[-1] >= '0' && number[-1] <= '9') {
        number--;
    }
    return number != ending && number > path && number[-1] == '.' && !strchr(ending, '/')
               ? (size_t)(number - 1 - path)
               : 0;
}

/* 0 if it is absent, or is no number: the codes write their settings in many ways. */
static double setting(Hdf5Object file, const char *group, const char *name)
{
    Error ignored;
    Hdf5Object object;
    double value = 0.0;
    if (hdf5_open_member(file, group, &object, &ignored)) {
        hdf5_read_attribute(object, name, &value, 1, &ignored);
        hdf5_close(object);
    }
    return value;
}

static TypeScheme find_scheme(Hdf5Object file)
{
    const Hdf5 *api = file.api;
    if (api->H5Lexists(file.id, "Header/PartTypeNames", H5_DEFAULT) > 0 ||
        api->H5Lexists(file.id, "InternalCodeUnits", H5_DEFAULT) > 0) {
        return SCHEME_SWIFT;
    }
    return setting(file, "Parameters", "ComovingIntegrationOn") > 0.0 ||
                   (setting(file, "Header", "Omega0") > 0.0 &&
                    setting(file, "Header", "BoxSize") > 0.0)
               ? SCHEME_COSMOLOGY
               : SCHEME_GALAXY;
}

/* SWIFT gives three sides. The others give one, which AREPO may be built to stretch. */
static bool read_box(Hdf5Object file, Hdf5Object group, double box[3], Error *error)
{
    static const char *const stretches[] = {"LONG_X", "LONG_Y", "LONG_Z"};
    const int count = hdf5_read_attribute(group, "BoxSize", box, 3, error);
    const double side = box[0];
    for (size_t axis = 0; count == 1 && axis < 3; axis++) {
        const double stretch = setting(file, "Config", stretches[axis]);
        box[axis] = side * (stretch > 0.0 ? stretch : 1.0);
    }
    return count >= 0;
}

static bool read_by_type(Hdf5Object group, const char *name, double *values, Error *error)
{
    return hdf5_read_attribute(group, name, values, MAX_PARTICLE_TYPES, error) >= 0;
}

static bool read_header(Hdf5Object file, SnapshotHeader *header, Error *error)
{
    *header = (SnapshotHeader){.time = NAN};
    for (size_t type = 0; type < MAX_PARTICLE_TYPES; type++) {
        header->counts[type] = header->totals[type] = NAN;
    }
    Hdf5Object group;
    double files = 1.0;
    if (!hdf5_open_member(file, "Header", &group, error)) {
        return false;
    }
    if (group.id == 0) {
        return error_input(error, "this HDF5 file has no Header, so it is no Gadget, AREPO or "
                                  "SWIFT snapshot: save the bodies as CSV");
    }
    const bool whole = hdf5_read_attribute(group, "NumFilesPerSnapshot", &files, 1, error) >= 0 &&
                       hdf5_read_attribute(group, "Time", &header->time, 1, error) >= 0 &&
                       read_box(file, group, header->box, error) &&
                       read_by_type(group, "MassTable", header->masses, error) &&
                       read_by_type(group, "NumPart_ThisFile", header->counts, error) &&
                       read_by_type(group, "NumPart_Total", header->totals, error);
    hdf5_close(group);
    if (whole && !(files >= 0.0 && files <= MAX_PARTS)) {
        return error_input(error, "NumFilesPerSnapshot is %g, and the limit is %d", files,
                           MAX_PARTS);
    }
    header->file_count = whole ? max_size((size_t)files, 1) : 0;
    header->scheme = whole ? find_scheme(file) : SCHEME_GALAXY;
    return whole;
}

static bool holds_all(const SnapshotHeader *header)
{
    bool all = true;
    for (size_t type = 0; type < MAX_PARTICLE_TYPES; type++) {
        all &= !(header->counts[type] < header->totals[type]);
    }
    return all;
}

bool snapshot_read_header(SnapshotSurvey *survey, Error *error)
{
    SnapshotHeader *header = &survey->header;
    Hdf5Object file;
    const bool whole =
        hdf5_open_file(survey->api, survey->path, &file, error) && read_header(file, header, error);
    hdf5_close(file);
    if (!whole || header->file_count == 1) {
        return whole;
    }
    const size_t stem = snapshot_part_stem(survey->path);
    if (stem > 0 && strtoull(survey->path + stem + 1, NULL, 10) < header->file_count) {
        return true;
    }
    /* Scripts that join the parts seldom mend the count of files. */
    const size_t stated = header->file_count;
    header->file_count = 1;
    return holds_all(header) ||
           error_input(error,
                       "this is one of %zu parts of a snapshot; to find the others, they must be "
                       "named as the code wrote them: NAME.0.hdf5, NAME.1.hdf5 and so on",
                       stated);
}

/* `count` is 0 for particles that have no places, as AREPO's tracers have none. */
static bool count_particles(Hdf5Object group, size_t *count, Error *error)
{
    Hdf5Object places;
    Hdf5Shape shape = {0};
    const bool whole =
        hdf5_open_member(group, "Coordinates", &places, error) &&
        (places.id > 0 || hdf5_open_member(group, "IntCoordinates", &places, error)) &&
        hdf5_shape(places, "Coordinates", &shape, error) &&
        (shape.rows <= MAX_BODIES ||
         error_input(error, "%" PRIu64 " particles are past the limit of %d bodies", shape.rows,
                     MAX_BODIES)) &&
        (places.id == 0 || shape.width == 3 || (shape.rows == 0 && shape.width > 0) ||
         error_input(error, "Coordinates is not a table of three numbers a particle")) &&
        (shape.rows == 0 || hdf5_check_stored(places, "Coordinates", error));
    hdf5_close(places);
    *count = (size_t)shape.rows;
    return whole;
}

static bool check_count(const SnapshotHeader *header, ParticleGroup particles, Error *error)
{
    const double stated = header->counts[particles.type];
    const double found = (double)particles.count;
    if (stated == found || isnan(stated)) {
        return true;
    }
    if (found == 0.0 && particles.group.id > 0) {
        frame_send_warning("PartType%zu has no Coordinates, and is left out", particles.type);
        return true;
    }
    if (stated > MAX_BODIES && header->scheme != SCHEME_SWIFT) {
        return error_input(error, "%.0f particles are past the limit of %d bodies", stated,
                           MAX_BODIES);
    }
    /* A region that swiftsimio has cut out may keep the header of the whole. */
    if (found > 0.0 && found < stated && header->scheme == SCHEME_SWIFT) {
        frame_send_warning("PartType%zu has only %.0f of the header's %.0f particles",
                           particles.type, found, stated);
        return true;
    }
    return error_input(error, "the header counts %.0f particles of type %zu, but there are %.0f",
                       stated, particles.type, found);
}

static bool visit_file(SnapshotSurvey *survey, const char *path, GroupVisitor *visit, void *context,
                       Error *error)
{
    Hdf5Object file;
    SnapshotHeader header;
    if (!hdf5_open_file(survey->api, path, &file, error)) {
        return false;
    }
    bool whole = read_header(file, &header, error);
    if (whole && survey->header.file_count > 1 &&
        (header.file_count != survey->header.file_count ||
         fabs(header.time - survey->header.time) > 0.0)) {
        whole = error_input(error, "this part is of another snapshot, at time %g", header.time);
    }
    for (size_t type = 0; whole && type < MAX_PARTICLE_TYPES; type++) {
        char name[sizeof "PartType" + 20];
        snprintf(name, sizeof name, "PartType%zu", type);
        ParticleGroup particles = {.type = type};
        whole = hdf5_open_member(file, name, &particles.group, error) &&
                ((count_particles(particles.group, &particles.count, error) &&
                  (particles.count == 0 || visit(survey, particles, context, error))) ||
                 error_locate(error, name, 0)) &&
                check_count(&header, particles, error);
        hdf5_close(particles.group);
    }
    hdf5_close(file);
    return whole;
}

bool snapshot_visit(SnapshotSurvey *survey, GroupVisitor *visit, void *context, Error *error)
{
    const size_t count = survey->header.file_count;
    if (count == 1) {
        return visit_file(survey, survey->path, visit, context, error);
    }
    for (size_t part = 0; part < count; part++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%.*s.%zu%s", (int)snapshot_part_stem(survey->path),
                 survey->path, part, strrchr(survey->path, '.'));
        if (access(path, R_OK) != 0) {
            return error_input(error, "the snapshot has %zu parts, but %.400s is %s", count, path,
                               errno == ENOENT ? "missing" : "not readable");
        }
        if (!visit_file(survey, path, visit, context, error)) {
            return strcmp(path, survey->path) != 0 && error_locate(error, path, 0);
        }
    }
    return true;
}

static bool note_field(SnapshotSurvey *survey, ParticleGroup particles, const char *name,
                       Error *error)
{
    Hdf5Object dataset;
    Hdf5Shape shape;
    const bool whole = hdf5_open_member(particles.group, name, &dataset, error) &&
                       hdf5_shape(dataset, name, &shape, error);
    hdf5_close(dataset);
    if (!whole || shape.rows != particles.count || shape.width == 0) {
        return whole && (shape.width == 0 || shape.rows == particles.count ||
                         error_input(error, "%s has %" PRIu64 " rows for %zu particles", name,
                                     shape.rows, particles.count));
    }
    for (size_t i = 0; i < survey->fields.count; i++) {
        SnapshotField *known = &survey->fields.items[i];
        if (strcmp(known->name, name) == 0) {
            known->width = max_size(known->width, (size_t)shape.width);
            return true;
        }
    }
    SnapshotField field = {.width = (size_t)shape.width, .column = NO_COLUMN};
    snprintf(field.name, sizeof field.name, "%s", name);
    return LIST_APPEND(&survey->fields, field) || error_no_memory(error);
}

/* A type has the same fields in every file. */
static bool note_group(SnapshotSurvey *survey, ParticleGroup particles, void *context, Error *error)
{
    (void)context;
    bool whole = true;
    for (uint64_t index = 0; whole && survey->counts[particles.type] == 0; index++) {
        char name[FIELD_NAME_BYTES];
        whole = hdf5_member_name(particles.group, index, name, sizeof name, error);
        if (!whole || !name[0]) {
            break;
        }
        whole = note_field(survey, particles, name, error);
    }
    survey->counts[particles.type] += particles.count;
    survey->total += particles.count;
    return whole;
}

bool snapshot_survey(SnapshotSurvey *survey, Error *error)
{
    const SnapshotHeader *header = &survey->header;
    /* Gas and dark matter always have places, so a vast run is refused before its files are. */
    if (header->file_count > 1 && header->totals[0] + header->totals[1] > MAX_BODIES) {
        return error_input(error, "%.0f particles or more are past the limit of %d bodies",
                           header->totals[0] + header->totals[1], MAX_BODIES);
    }
    if (!snapshot_visit(survey, note_group, NULL, error)) {
        return false;
    }
    if (survey->total > MAX_BODIES) {
        return error_input(error, "%zu particles are past the limit of %d bodies", survey->total,
                           MAX_BODIES);
    }
    for (size_t type = 0; header->file_count > 1 && type < MAX_PARTICLE_TYPES; type++) {
        if (survey->counts[type] > 0 && header->totals[type] > 0.0 &&
            header->totals[type] != (double)survey->counts[type]) {
            return error_input(
                error, "the header counts %.0f particles of type %zu, but the parts hold %zu",
                header->totals[type], type, survey->counts[type]);
        }
    }
    return survey->total > 0 ||
           error_input(error, "there are no particles in it: no PartType group has Coordinates");
}
