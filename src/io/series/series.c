#include "io/series/series.h"

#include "base/clock.h"
#include "io/series/file_checks.h"
#include "io/series/group_reader.h"

/* Between looks for an interruption, and between looks at the folder. */
#define NAP_SECONDS 0.02
#define REFRESH_SECONDS 0.2

/* Where a run writes a file for each step, one that differs in size from the step before by less
 * than this share is taken to hold one frame too. A seek then need not open it. */
#define STEP_SIZE_TOLERANCE 0.25

typedef struct Series {
    Reader base; /* Its input is empty. It has the name of the file being read, and the state. */
    FileSet set;
    GroupReader reader;
    bool follows;
    size_t group; /* Where the next frame is sought first. */
    uint64_t frame;
    size_t single_steps; /* So many groups in a row have been seen to hold one frame, */
    uint64_t step_bytes; /* the last of them in so many bytes. */
} Series;

static bool is_last(const Series *series)
{
    return series->group + 1 == series->set.groups.count;
}

static void leave_group(Series *series)
{
    const FileGroup *group = &series->set.groups.items[series->group++];
    series->frame = 0;
    if (group->frames != UNKNOWN_FRAMES) {
        series->single_steps = group->frames == 1 ? series->single_steps + 1 : 0;
        series->step_bytes = group->bytes;
    }
}

/* Passes over a frame without reading it, if it is sure to be there. */
static bool leap(Series *series)
{
    const FileGroup *group = &series->set.groups.items[series->group];
    if (group->frames != UNKNOWN_FRAMES) {
        series->frame++;
        return true;
    }
    const double change = fabs((double)group->bytes / (double)series->step_bytes - 1.0);
    const bool is_step = series->frame == 0 && series->single_steps >= 2 && !is_last(series) &&
                         change <= STEP_SIZE_TOLERANCE;
    if (is_step) {
        leave_group(series);
    }
    return is_step;
}

/* READ_OK once there is more to read. A skim looks only once. */
static ReadResult await_more(Series *series, Error *error)
{
    InputState *state = input_state(series->base.input->input);
    const FileGroup *last = &series->set.groups.items[series->group];
    const bool open = series->frame == 0 && last->marks.count == 0;
    bool changed = false;
    double due = series->base.skimming ? 0.0 : clock_seconds() + NAP_SECONDS;
    while (!changed && !state->interrupted) {
        if (clock_seconds() < due) {
            state->starved = true;
            clock_sleep_until(clock_seconds() + NAP_SECONDS);
            continue;
        }
        if (!file_set_refresh(&series->set, open, &changed, error)) {
            return READ_FAILED;
        }
        due = clock_seconds() + REFRESH_SECONDS;
        if (series->base.skimming) {
            break;
        }
    }
    state->starved = !changed;
    return changed ? READ_OK : READ_PENDING;
}

/* Only the last group may have no whole frame, for a run may have been stopped there. */
static ReadResult read_group(Series *series, DataFrame *frame, Error *error)
{
    const FileGroup *group = &series->set.groups.items[series->group];
    const GroupRequest request = {
        .group = series->group,
        .frame = series->frame,
        .skimming = series->base.skimming,
        .growing = series->follows && is_last(series),
        .required = !is_last(series) || (series->group == 0 && !series->follows),
    };
    if (request.growing && series->group > 0 && group->count < group[-1].count) {
        return READ_PENDING;
    }
    series->base.input->name = series->set.files.items[group->first].name;
    const ReadResult result = group_reader_read(&series->reader, request, frame, error);
    series->frame += result == READ_OK;
    return result == READ_END && request.growing ? READ_PENDING : result;
}

static ReadResult next_frame(Reader *reader, DataFrame *frame, Error *error)
{
    Series *series = (Series *)reader;
    const InputState *state = input_state(reader->input->input);
    while (!state->interrupted && state->fate == FILE_UNCHANGED) {
        if (series->frame >= series->set.groups.items[series->group].frames) {
            if (is_last(series)) {
                return READ_END;
            }
            leave_group(series);
            continue;
        }
        if (reader->skimming && leap(series)) {
            frame->has_time = false;
            return READ_OK;
        }
        ReadResult result = read_group(series, frame, error);
        if (result == READ_OK || result == READ_FAILED) {
            return result;
        }
        if (result == READ_PENDING && series->follows && state->fate == FILE_UNCHANGED &&
            (result = await_more(series, error)) != READ_OK) {
            return result;
        }
    }
    return state->fate == FILE_UNCHANGED ? READ_PENDING : READ_END;
}

/* Offsets count the bytes of the files as they are on the disk. */
static InputMark tell(const Reader *reader)
{
    const Series *series = (const Series *)reader;
    const FileGroup *group = &series->set.groups.items[series->group];
    const double share = series->frame == 0 ? 0.0
                         : group->frames != UNKNOWN_FRAMES
                             ? (double)series->frame / (double)group->frames
                         : series->reader.group == series->group ? series->reader.share
                                                                 : 0.0;
    return (InputMark){.offset = group->offset + (uint64_t)(share * (double)group->bytes),
                       .group = series->group,
                       .frame = series->frame};
}

static double length(const Reader *reader)
{
    const FileSet *set = &((const Series *)reader)->set;
    const FileGroup *last = &set->groups.items[set->groups.count - 1];
    return (double)(last->offset + last->bytes);
}

static void seek(Reader *reader, InputMark mark)
{
    ((Series *)reader)->group = mark.group;
    ((Series *)reader)->frame = mark.frame;
}

static void close_series(Reader *reader)
{
    group_reader_release(&((Series *)reader)->reader);
    file_set_release(&((Series *)reader)->set);
}

static const ReaderType series_type = {.size = sizeof(Series),
                                       .takes_columns = true,
                                       .next_frame = next_frame,
                                       .tell = tell,
                                       .length = length,
                                       .seek = seek,
                                       .close = close_series};

Reader *series_open(const SeriesRequest *request, int *format, Error *error)
{
    LineReader *input = line_reader_from_memory("", "", 0, error);
    Reader *reader = input ? reader_open(&series_type, input, request->columns, error) : NULL;
    if (!reader) {
        return NULL;
    }
    Series *series = (Series *)reader;
    FileSet *set = &series->set;
    series->follows = input_state(input->input)->follows = request->follows;
    series->reader = (GroupReader){.leader = reader, .set = set};
    input->warnings = request->warnings;
    if (!file_set_fill(set, request->paths, request->count, error) ||
        !(series->reader.type = file_set_choose_reader(set, format, error))) {
        reader_close(reader);
        return NULL;
    }
    if (series->reader.type == &hdf5_reader) {
        file_set_drop_parts(set);
    }
    if (!file_set_group(set, files_are_parts,
                        &(Reader){.type = series->reader.type, .columns = request->columns},
                        error) ||
        !file_set_check_groups(set, request->follows, request->warnings, error)) {
        reader_close(reader);
        return NULL;
    }
    input->name = set->files.items[0].name;
    return reader;
}
