#include "io/series/group_reader.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "base/scalar.h"

enum {
    MAX_OPEN_FILES = 256,
    /* A library's reader may need a few, and the rest of the program needs its own. */
    DESCRIPTORS_PER_FILE = 4,
    SPARE_DESCRIPTORS = 32,
    MAX_OPEN_BYTES = 256 << 20,
    MAX_MARKS = 1 << 18, /* For all the files. */
};

static FileGroup *group_of(const GroupReader *reader)
{
    return &reader->set->groups.items[reader->group];
}

static const char *name_of(const GroupReader *reader, const Part *part)
{
    return reader->set->files.items[group_of(reader)->first + (size_t)(part - reader->parts.items)]
        .name;
}

static void close_part(Part *part)
{
    reader_close(part->reader);
    part->reader = NULL;
}

static void close_parts(GroupReader *reader)
{
    for (size_t i = 0; i < reader->parts.count; i++) {
        close_part(&reader->parts.items[i]);
    }
}

/* Goes to the frame, or to the nearest before it whose place is known. */
static bool approach(GroupReader *reader, size_t index, uint64_t frame)
{
    const FileGroup *group = &reader->set->groups.items[index];
    const size_t row = min_size(frame / group->stride, group->marks.count / group->count);
    const bool is_open = index == reader->group && reader->parts.count == group->count;
    if (is_open && reader->frame <= frame && reader->frame >= row * group->stride) {
        return true;
    }
    if (!is_open || row == 0) {
        close_parts(reader);
    }
    reader->group = index;
    reader->frame = row * group->stride;
    if (!LIST_RESIZE(&reader->parts, group->count)) {
        return false;
    }
    for (size_t i = 0; i < group->count; i++) {
        Part *part = &reader->parts.items[i];
        *part = (Part){.reader = part->reader, .displaced = true};
        if (row > 0) {
            part->mark = group->marks.items[(row - 1) * group->count + i];
        }
    }
    return true;
}

/* When the group has used its share of the marks, it forgets every other row of them. */
static bool note_marks(GroupReader *reader)
{
    FileGroup *group = group_of(reader);
    const size_t rows = group->marks.count / group->count;
    if (reader->frame != (rows + 1) * group->stride) {
        return true;
    }
    for (size_t i = 0; i < group->count; i++) {
        if (!LIST_APPEND(&group->marks, reader->parts.items[i].mark)) {
            return false;
        }
    }
    if (rows > MAX_MARKS / reader->set->files.count) {
        group->stride *= 2;
        group->marks.count = (rows + 1) / 2 * group->count;
        for (size_t i = 0; i < group->marks.count; i++) {
            group->marks.items[i] = group->marks.items[i + (i / group->count + 1) * group->count];
        }
    }
    return true;
}

static bool check_units(GroupReader *reader, const Part *part, Error *error)
{
    Unit *units = reader->leader->units;
    if (!reader->units_from) {
        reader->units_from = name_of(reader, part);
        memcpy(units, part->reader->units, sizeof part->reader->units);
    }
    for (size_t i = 0; i < QUANTITY_COUNT; i++) {
        if (strcmp(units[i].name, part->reader->units[i].name) != 0) {
            error_input(error, "the unit '%s' stands where %.200s has '%s'; use the same in all",
                        part->reader->units[i].name, reader->units_from, units[i].name);
            return error_locate(error, name_of(reader, part), 0);
        }
    }
    return true;
}

static ReadResult read_whole(Reader *file, DataFrame *frame, GroupRequest request, Error *error)
{
    ReadResult result;
    file->skimming = request.skimming;
    file->input->deadline = 0.0;
    input_state(file->input->input)->follows = request.growing;
    do {
        result = data_frame_reset(frame, frame->number, file->extras, error)
                     ? reader_next(file, frame, request.required, error)
                     : READ_FAILED;
    } while (result == READ_PENDING && file->restarted);
    return result;
}

/* What a format keeps from its first frame, it must have seen. */
static ReadResult open_part(GroupReader *reader, Part *part, bool growing, Error *error)
{
    LineReader *input = line_reader_open(name_of(reader, part), error);
    if (input) {
        input->warnings = reader->leader->input->warnings;
        input_state(input->input)->leader = input_state(reader->leader->input->input);
        part->reader = reader_open_beside(reader->leader, reader->type, input, error);
    }
    if (!part->reader || !check_units(reader, part, error)) {
        return growing && input && !part->reader ? READ_PENDING : READ_FAILED;
    }
    /* Opening may have met the end of a file that goes on. */
    part->displaced = reader->frame > 0 || growing;
    if (reader->frame == 0) {
        part->mark = reader_tell(part->reader);
        return READ_OK;
    }
    const GroupRequest first = {.skimming = true, .required = true};
    return read_whole(part->reader, reader->scratch, first, error);
}

static ReadResult read_part(GroupReader *reader, Part *part, GroupRequest request, DataFrame *frame,
                            Error *error)
{
    ReadResult result = part->reader ? READ_OK : open_part(reader, part, request.growing, error);
    if (result != READ_OK) {
        close_part(part);
        return result;
    }
    Reader *file = part->reader;
    if (part->displaced) {
        file->type->seek(file, part->mark);
    }
    result = read_whole(file, frame, request, error);
    part->next = reader_tell(file);
    part->displaced = true;
    part->ended = !request.growing && file->input->result == READ_END && file->held.line == 0;
    reader->share = min_double((double)part->next.offset / reader_length(file), 1.0);
    reader->leader->cut_short |= file->cut_short;
    InputState *state = input_state(reader->leader->input->input);
    state->fate =
        state->fate == FILE_UNCHANGED ? input_state(file->input->input)->fate : state->fate;
    if (result != READ_OK && (reader->frame == 0 || file->type->next_frame)) {
        /* A library takes a file that is half written for a damaged one. */
        const bool may_mend = request.growing && (result == READ_END || file->type->next_frame);
        result = may_mend ? READ_PENDING : result;
        close_part(part);
    }
    return result;
}

static bool join_part(GroupReader *reader, const Part *part, DataFrame *frame, Error *error)
{
    const DataFrame *more = reader->scratch;
    const char *first = name_of(reader, reader->parts.items);
    bool same_box = true;
    for (size_t i = 0; i < 9 && frame->box.present && more->box.present; i++) {
        same_box &= frame->box.edges[i / 3][i % 3] == more->box.edges[i / 3][i % 3];
    }
    if (more->time != frame->time || more->has_time != frame->has_time) {
        error_input(error, "this part is at time %.10g, where the one in %.200s is at %.10g",
                    more->time, first, frame->time);
    } else if (!same_box) {
        error_input(error, "at time %.10g this part has another box than the one in %.200s",
                    more->time, first);
    } else if (data_frame_append(frame, more, error)) {
        return true;
    }
    return error_locate(error, name_of(reader, part), 0);
}

static size_t most_open_files(void)
{
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    const size_t spare = max_size(limit.rlim_cur, SPARE_DESCRIPTORS) - SPARE_DESCRIPTORS;
    return min_size(spare / DESCRIPTORS_PER_FILE + 1, MAX_OPEN_FILES);
}

/* The group ends with the first of its files to end. */
static ReadResult read_parts(GroupReader *reader, GroupRequest request, DataFrame *frame,
                             Error *error)
{
    const size_t most_open = most_open_files();
    const Part *ended = NULL;
    size_t whole = 0;
    size_t bytes = 0;
    for (size_t i = 0; i < reader->parts.count; i++) {
        Part *part = &reader->parts.items[i];
        const ReadResult result =
            read_part(reader, part, request, i == 0 ? frame : reader->scratch, error);
        if (result == READ_FAILED || result == READ_PENDING) {
            return result;
        }
        ended = result == READ_END ? part : ended;
        whole += result == READ_OK;
        if (i > 0 && !ended && !join_part(reader, part, frame, error)) {
            return READ_FAILED;
        }
        bytes += part->reader ? input_memory(part->reader->input->input) : 0;
        if (part->ended || i >= most_open || (i > 0 && bytes > MAX_OPEN_BYTES)) {
            close_part(part);
        }
    }
    if (ended && whole > 0 && !request.growing) {
        reader->leader->cut_short = true;
        warnings_add(reader->leader->input->warnings,
                     "%s: this part ends before the others, whose later frames are left out",
                     name_of(reader, ended));
    }
    return ended ? READ_END : READ_OK;
}

static bool move_on(GroupReader *reader)
{
    bool ended = true;
    for (size_t i = 0; i < reader->parts.count; i++) {
        Part *part = &reader->parts.items[i];
        part->mark = part->next;
        part->displaced = false;
        ended &= part->ended;
    }
    reader->frame++;
    group_of(reader)->frames = ended ? reader->frame : group_of(reader)->frames;
    return ended || note_marks(reader);
}

ReadResult group_reader_read(GroupReader *reader, GroupRequest request, DataFrame *frame,
                             Error *error)
{
    reader->scratch = reader->scratch ? reader->scratch : calloc(1, sizeof *reader->scratch);
    bool has_memory = reader->scratch && approach(reader, request.group, request.frame);
    while (has_memory) {
        GroupRequest step = request;
        step.skimming |= reader->frame < request.frame;
        step.required &= reader->frame == 0;
        const ReadResult result = read_parts(reader, step, frame, error);
        if (result == READ_END && !request.growing) {
            group_of(reader)->frames = reader->frame;
        }
        if (result != READ_OK) {
            return result;
        }
        has_memory = move_on(reader);
        if (has_memory && reader->frame > request.frame) {
            return READ_OK;
        }
    }
    error_no_memory(error);
    return READ_FAILED;
}

void group_reader_release(GroupReader *reader)
{
    close_parts(reader);
    free(reader->parts.items);
    data_frame_destroy(reader->scratch);
}
