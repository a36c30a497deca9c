#include "io/series/file_checks.h"

#include <stdlib.h>

#include "base/scalar.h"
#include "io/binary/hdf5_reader.h"
#include "io/series/file_names.h"

/* Bodies stray from their rank's region by less than this share of its width. */
#define MAX_RANK_OVERLAP 0.25

enum {
    MAX_PROBES = 64 /* Any other file of the wrong kind is refused when it is read. */
};

static const ReaderType *probe(const char *name, int *format, Error *error)
{
    LineReader *input = line_reader_open(name, error);
    const ReaderType *type = input ? reader_choose(format, input, error) : NULL;
    line_reader_close(input);
    return type;
}

const ReaderType *file_set_choose_reader(const FileSet *set, int *format, Error *error)
{
    const SeriesFile *files = set->files.items;
    const bool stated = *format > 0;
    const ReaderType *type = probe(files[0].name, format, error);
    if (type == &horizons_reader) {
        error_input(error, "join Horizons tables in a pipe: cat FILE... | gravitty -");
        return NULL;
    }
    size_t probes = 0;
    for (size_t i = 1; type && !stated && i < set->files.count && probes < MAX_PROBES; i++) {
        int other = 0;
        if (files[i].bytes == 0 || names_are_alike(files[i - 1].stem, files[i].stem)) {
            continue;
        }
        probes += !input_format_of_path(files[i].name);
        if (!probe(files[i].name, &other, error)) {
            return NULL;
        }
        if (other != *format) {
            error_input(error,
                        "the files of a trajectory need one format, but that of %.200s is %s and "
                        "that of %.200s is %s; one that names the atoms goes after --topology",
                        files[0].name, reader_names[*format], files[i].name, reader_names[other]);
            return NULL;
        }
    }
    return type;
}

void file_set_drop_parts(FileSet *set)
{
    SeriesFile *files = set->files.items;
    const char *tried = NULL;
    bool is_part = false;
    size_t kept = 1;
    for (size_t i = 1; i < set->files.count; i++) {
        const char *last = files[kept - 1].name;
        const bool matches = hdf5_names_match(last, files[i].name);
        if (matches && !(tried && names_are_alike(tried, last))) {
            tried = last;
            is_part = hdf5_is_part(last);
        }
        if (!matches || !is_part) {
            files[kept++] = files[i];
        }
    }
    set->has_parts = kept < set->files.count;
    set->files.count = kept;
}

typedef struct Sample {
    Reader *reader;
    DataFrame *frame;
} Sample;

/* Returns whether the frame is whole. A file's faults and warnings come out when it is played. */
static bool take_sample(Sample *sample, const Reader *like, const char *name, bool skimming)
{
    Error later;
    reader_close(sample->reader);
    LineReader *input = line_reader_open(name, &later);
    sample->reader = input ? reader_open(like->type, input, like->columns, &later) : NULL;
    sample->frame = sample->frame ? sample->frame : calloc(1, sizeof *sample->frame);
    if (!sample->reader || !sample->frame) {
        return false;
    }
    sample->reader->skimming = skimming;
    return data_frame_reset(sample->frame, 0, sample->reader->extras, &later) &&
           reader_next(sample->reader, sample->frame, true, &later) == READ_OK;
}

static double time_of(const Sample *sample)
{
    return sample->frame && sample->frame->has_time ? sample->frame->time : NAN;
}

static int compare_ids(const void *first, const void *second)
{
    const double a = *(const double *)first;
    const double b = *(const double *)second;
    return (a > b) - (a < b);
}

/* Sorts the first one's ids. */
static bool share_an_id(DataFrame *first, const DataFrame *second)
{
    double *ids = first->columns[COLUMN_ID].values;
    qsort(ids, first->count, sizeof *ids, compare_ids);
    for (size_t i = 0; i < second->count; i++) {
        const double id = data_frame_value(second, COLUMN_ID, i);
        if (bsearch(&id, ids, first->count, sizeof *ids, compare_ids)) {
            return true;
        }
    }
    return false;
}

/* Whether they lie in different regions, as the bodies of two ranks do. */
static bool lie_apart(const DataFrame *first, const DataFrame *second)
{
    bool apart = false;
    for (size_t axis = COLUMN_X; axis <= COLUMN_Z; axis++) {
        double low[2] = {INFINITY, INFINITY};
        double high[2] = {-INFINITY, -INFINITY};
        for (size_t side = 0; side < 2; side++) {
            const DataFrame *frame = side == 0 ? first : second;
            for (size_t i = 0; i < frame->count; i++) {
                low[side] = min_double(frame->columns[axis].values[i], low[side]);
                high[side] = max_double(frame->columns[axis].values[i], high[side]);
            }
        }
        const double shared = min_double(high[0], high[1]) - max_double(low[0], low[1]);
        apart |= shared < MAX_RANK_OVERLAP * min_double(high[0] - low[0], high[1] - low[1]);
    }
    return apart;
}

static bool have_same_bodies(DataFrame *first, const DataFrame *second)
{
    return first->columns[COLUMN_ID].values
               ? share_an_id(first, second)
               : first->count == second->count && first->count > 0 && !lie_apart(first, second);
}

bool files_are_parts(const Reader *like, const char *first, const char *second)
{
    /* No program writes these in parts, and many runs begin at time 0. */
    if (like->type == &chemfiles_reader) {
        return false;
    }
    Sample samples[2] = {0};
    take_sample(&samples[0], like, first, true);
    take_sample(&samples[1], like, second, true);
    /* One that is damaged or cut must not leave the other to be shown as if it were the whole. */
    const bool are_parts = time_of(&samples[0]) == time_of(&samples[1]) &&
                           (!take_sample(&samples[0], like, first, false) ||
                            !take_sample(&samples[1], like, second, false) ||
                            !have_same_bodies(samples[0].frame, samples[1].frame));
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        data_frame_destroy(samples[i].frame);
        reader_close(samples[i].reader);
    }
    return are_parts;
}

/* A run may go on with another number of ranks, but not for one step. */
bool file_set_check_groups(const FileSet *set, bool follows, Warnings *warnings, Error *error)
{
    const FileGroup *groups = set->groups.items;
    for (size_t i = 1; i < set->groups.count; i++) {
        const bool is_last = i + 1 == set->groups.count;
        const char *name = set->files.items[groups[i].first].name;
        const char *before = set->files.items[groups[i - 1].first].name;
        if (!is_last && groups[i].count < min_size(groups[i - 1].count, groups[i + 1].count)) {
            error_input(error, "a part is missing: this step has %zu, and that of %.200s has %zu",
                        groups[i].count, before, groups[i - 1].count);
            return error_locate(error, name, 0);
        }
        if (groups[i].count != groups[i - 1].count && !(is_last && follows)) {
            warnings_add(
                warnings,
                "%s: the number of parts changes from %zu to %zu, so a file may be missing", name,
                groups[i - 1].count, groups[i].count);
        }
    }
    return true;
}
