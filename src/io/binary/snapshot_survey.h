/* What a Gadget, AREPO or SWIFT snapshot holds, over all of its files. Each has a Header group, and
 * a group PartTypeN for each type of particle, whose datasets are its fields. The functions that
 * take the library are for a worker, and their errors name no file but another part. */
#ifndef GRAVITTY_IO_BINARY_SNAPSHOT_SURVEY_H
#define GRAVITTY_IO_BINARY_SNAPSHOT_SURVEY_H

#include <limits.h>

#include "io/binary/frame_stream.h"
#include "io/binary/hdf5_file.h"
#include "io/binary/particle_types.h"

enum {
    MAX_PARTICLE_TYPES = 16,
    FIELD_NAME_BYTES = RUN_NAME_BYTES - 16,
};

typedef struct SnapshotHeader {
    size_t file_count;
    double time; /* Or NaN. */
    double box[3];
    double masses[MAX_PARTICLE_TYPES]; /* 0 where each particle has its own. */
    double counts[MAX_PARTICLE_TYPES]; /* In this file, and in all. NaN if they are not stated. */
    double totals[MAX_PARTICLE_TYPES];
    TypeScheme scheme;
} SnapshotHeader;

typedef struct SnapshotField {
    char name[FIELD_NAME_BYTES];
    size_t width;
    size_t column; /* The first of its columns, or NO_COLUMN if it is left out. */
} SnapshotField;

#define NO_COLUMN SIZE_MAX

typedef struct SnapshotSurvey {
    const Hdf5 *api;
    const char *path; /* Of the file that was named. */
    SnapshotHeader header;
    size_t counts[MAX_PARTICLE_TYPES];
    size_t total;
    LIST_OF(SnapshotField) fields;
} SnapshotSurvey;

/* The length of "snap_010" in "snap_010.3.hdf5"; 0 for a name of any other form. */
size_t snapshot_part_stem(const char *path);

/* Start with `api` and `path`. The first reads the header alone, and the second all the rest. */
bool snapshot_read_header(SnapshotSurvey *survey, Error *error);
bool snapshot_survey(SnapshotSurvey *survey, Error *error);

/* The particles of one type in one file, of which there are some. */
typedef struct ParticleGroup {
    Hdf5Object group;
    size_t type;
    size_t count;
} ParticleGroup;

typedef bool GroupVisitor(SnapshotSurvey *survey, ParticleGroup particles, void *context,
                          Error *error);

bool snapshot_visit(SnapshotSurvey *survey, GroupVisitor *visit, void *context, Error *error);

#endif
