#include "io/trajectory/trajectory.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/pool.h"
#include "base/scalar.h"
#include "base/system/pipes.h"

#define NO_OFFSET UINT64_MAX

typedef struct FrameMark {
    uint64_t frame;
    InputMark place;
} FrameMark;

struct Trajectory {
    InputState *input;
    DataFrame *shown; /* Has a frame once `has_frame`. */
    bool has_frame;
    bool emptied;   /* The spare frame has taken its room. */
    uint64_t asked; /* The frame that was last aimed at. */
    _Atomic FileFate fate;

    /* While it is `busy`, these are the thread's. */
    Reader *reader;
    Topology *topology; /* May be NULL. */
    DataFrame *spare;
    uint64_t next;          /* The number of the frame at which the reader stands, */
    bool lost;              /* unless it has stopped within that. */
    uint64_t wanted;        /* The goal is the first frame that has this number, */
    uint64_t wanted_offset; /* or begins at or after this offset. */
    double last_time;       /* Of the frame before `next`, or NaN. */
    double last_lowest_id;  /* Of the last frame that was read and had a time. */
    /* Where frames begin. When it is full it forgets every other one, so its size is fixed and a
     * seek skims no more than a small share of the file. */
    FrameMark marks[INDEX_MARKS];
    size_t mark_count;
    unsigned thinnings;
    ReadResult result;
    Error error;
    _Atomic bool cut_short;
    _Atomic uint64_t frame_count;
    _Atomic double share_read;

    bool threaded;
    bool busy;
    pthread_t thread;
    Wakeup request; /* One that finds it not busy ends the thread. */
    Wakeup answer;
};

static void note_mark(Trajectory *trajectory, InputMark place)
{
    if (trajectory->next != (uint64_t)trajectory->mark_count << trajectory->thinnings) {
        return;
    }
    if (trajectory->mark_count == INDEX_MARKS) {
        trajectory->mark_count /= 2;
        trajectory->thinnings++;
        for (size_t i = 0; i < trajectory->mark_count; i++) {
            trajectory->marks[i] = trajectory->marks[2 * i];
        }
    }
    trajectory->marks[trajectory->mark_count++] = (FrameMark){trajectory->next, place};
}

static void steer(Trajectory *trajectory, uint64_t frame, uint64_t offset)
{
    trajectory->wanted = frame;
    trajectory->wanted_offset = offset;
    const FrameMark *mark = &trajectory->marks[trajectory->mark_count - 1];
    while (mark > trajectory->marks && (mark->frame > frame || mark->place.offset > offset)) {
        mark--;
    }
    if (trajectory->lost || offset != NO_OFFSET || frame < trajectory->next ||
        mark->frame > trajectory->next) {
        trajectory->reader->type->seek(trajectory->reader, mark->place);
        trajectory->next = mark->frame;
        trajectory->lost = false;
        trajectory->last_time = NAN;
    }
}

static double lowest_id(const DataFrame *frame)
{
    double lowest = INFINITY;
    for (size_t i = 0; i < frame->count; i++) {
        lowest = min_double(data_frame_value(frame, COLUMN_ID, i), lowest);
    }
    return lowest;
}

/* A time may come twice, where one run ends and the next begins; but then with the same bodies. */
static void check_time(Trajectory *trajectory, size_t line)
{
    const Reader *reader = trajectory->reader;
    const DataFrame *frame = trajectory->spare;
    const double time = frame->has_time ? frame->time : NAN;
    const double lowest =
        frame->has_time && !reader->skimming ? lowest_id(frame) : trajectory->last_lowest_id;
    if (time < trajectory->last_time) {
        line_reader_warn(reader->input, line,
                         "time runs backwards, from %g to %g: a job was restarted, or the files of "
                         "several processes were joined",
                         trajectory->last_time, time);
    } else if (time == trajectory->last_time && !reader->skimming &&
               trajectory->shown->number + 1 == frame->number &&
               trajectory->last_lowest_id != lowest) {
        line_reader_warn(
            reader->input, line,
            "time %g comes again with other bodies, and is shown as another frame: the "
            "files of several processes may have been joined",
            time);
    }
    trajectory->last_time = time;
    trajectory->last_lowest_id = lowest;
}

/* Without a thread, nobody looks at the frame shown while the next is read, and the file can be
 * read again. So the two need only the memory of one. */
static ReadResult read_spare(Trajectory *trajectory, Error *error)
{
    Reader *reader = trajectory->reader;
    DataFrame *spare = trajectory->spare;
    if (!data_frame_reset(spare, trajectory->next, reader->extras, error)) {
        return READ_FAILED;
    }
    const bool lends = !trajectory->threaded && trajectory->has_frame && !reader->skimming &&
                       trajectory->input->seekable && !trajectory->input->follows;
    const size_t shown_rows = lends ? trajectory->shown->count : 0;
    spare->donor = lends ? trajectory->shown : NULL;
    const ReadResult result = reader_next(reader, spare, trajectory->next == 0, error);
    spare->donor = NULL;
    trajectory->emptied |= lends && trajectory->shown->count < shown_rows;
    return result;
}

/* Reads or skims the next frame into the spare one. */
static ReadResult pass_frame(Trajectory *trajectory, Error *error)
{
    Reader *reader = trajectory->reader;
    const InputMark place = reader_tell(reader);
    note_mark(trajectory, place);
    /* Skimming waits for nothing, so that the end of a growing file can be found. */
    reader->input->deadline = reader->skimming ? 0.0 : INFINITY;
    ReadResult result = read_spare(trajectory, error);
    if (result == READ_OK && trajectory->topology && !reader->skimming &&
        !topology_apply(trajectory->topology, reader, trajectory->spare, error)) {
        result = READ_FAILED;
    }
    trajectory->cut_short = reader->cut_short;
    trajectory->lost = result == READ_FAILED || (result == READ_PENDING && !reader->restarted);
    if (result == READ_OK) {
        check_time(trajectory, place.line);
        reader->extras->settled = true;
        trajectory->next++;
        trajectory->share_read = (double)reader_tell(reader).offset / reader_length(reader);
    } else if (result == READ_END) {
        trajectory->frame_count = trajectory->next;
    }
    return result;
}

/* Reads a frame on the way to the goal. READ_OK: the spare frame is the goal. */
static ReadResult step(Trajectory *trajectory, Error *error)
{
    Reader *reader = trajectory->reader;
    if (reader_tell(reader).offset >= trajectory->wanted_offset) {
        trajectory->wanted = trajectory->next;
    }
    reader->skimming = trajectory->next < trajectory->wanted;
    const ReadResult result = pass_frame(trajectory, error);
    if (result == READ_OK) {
        return reader->skimming ? READ_PENDING : READ_OK;
    }
    if (result == READ_FAILED || reader->restarted || !trajectory->input->seekable ||
        !trajectory->has_frame || trajectory->input->fate != FILE_UNCHANGED) {
        return result;
    }
    /* There is no more, for now. If the last whole frame was skimmed, it is the one to show. */
    const bool overshot = trajectory->shown->number + 1 != trajectory->next;
    if (overshot || result == READ_PENDING) {
        steer(trajectory, trajectory->next - overshot, NO_OFFSET);
    }
    return overshot ? READ_PENDING : result;
}

static void swap_frames(Trajectory *trajectory)
{
    DataFrame *frame = trajectory->spare;
    trajectory->spare = trajectory->shown;
    trajectory->shown = frame;
}

/* Reads the frame shown again, after one that took its room has turned out not to be whole. */
static bool refill(Trajectory *trajectory)
{
    Reader *reader = trajectory->reader;
    const uint64_t number = trajectory->shown->number;
    const uint64_t wanted = trajectory->wanted;
    const bool cut_short = trajectory->cut_short;
    ReadResult result;
    Error unused;
    steer(trajectory, number, NO_OFFSET);
    swap_frames(trajectory);
    do {
        reader->skimming = trajectory->next < number;
        result = pass_frame(trajectory, &unused);
    } while (result == READ_OK ? reader->skimming : result == READ_PENDING && reader->restarted);
    swap_frames(trajectory);
    trajectory->wanted = wanted;
    trajectory->cut_short = cut_short;
    return result == READ_OK;
}

/* The deadline waits while there is no frame to show. */
static ReadResult reach(Trajectory *trajectory, double deadline, Error *error)
{
    ReadResult result;
    while ((result = step(trajectory, error)) == READ_PENDING &&
           (trajectory->emptied || clock_seconds() < deadline) && !trajectory->input->interrupted) {
    }
    if (trajectory->emptied && result != READ_OK && !refill(trajectory) && result != READ_FAILED) {
        error_input(error, "it has changed while it was being read");
        error_locate(error, trajectory->reader->input->name, 0);
        result = READ_FAILED;
    }
    trajectory->emptied = false;
    return result;
}

static bool await_request(Trajectory *trajectory)
{
    while (!wakeup_take(&trajectory->request, -1)) {
    }
    return trajectory->busy;
}

static void *serve(void *context)
{
    Trajectory *trajectory = context;
    while (await_request(trajectory)) {
        trajectory->result = reach(trajectory, INFINITY, &trajectory->error);
        wakeup_send(trajectory->answer.wake_fd);
    }
    return NULL;
}

static bool await_answer(Trajectory *trajectory, double deadline)
{
    const double seconds = clamp_double(deadline - clock_seconds(), 0.0, 1.0);
    if (wakeup_take(&trajectory->answer, (int)ceil(1e3 * seconds))) {
        trajectory->busy = false;
    }
    return !trajectory->busy;
}

static void cancel(Trajectory *trajectory)
{
    trajectory->input->interrupted = true;
    while (trajectory->busy && !await_answer(trajectory, INFINITY)) {
    }
    trajectory->input->interrupted = false;
}

bool trajectory_start(Trajectory *trajectory, bool live, Error *error)
{
    if (trajectory->threaded ||
        (!live && trajectory->input->seekable && !trajectory->input->follows)) {
        return true;
    }
    trajectory->threaded =
        ((wakeup_open(&trajectory->request) && wakeup_open(&trajectory->answer)) ||
         error_runtime(error, "too many open files")) &&
        thread_start(&trajectory->thread, serve, trajectory, error);
    return trajectory->threaded;
}

Trajectory *trajectory_create(Reader *reader, Error *error)
{
    Trajectory *trajectory = calloc(1, sizeof *trajectory);
    if (!trajectory) {
        reader_close(reader);
        error_no_memory(error);
        return NULL;
    }
    trajectory->reader = reader;
    trajectory->input = input_state(reader->input->input);
    trajectory->wanted_offset = NO_OFFSET;
    trajectory->last_time = NAN;
    trajectory->request = trajectory->answer = WAKEUP_CLOSED;
    trajectory->shown = calloc(1, sizeof(DataFrame));
    trajectory->spare = calloc(1, sizeof(DataFrame));
    if (!trajectory->shown || !trajectory->spare) {
        trajectory_destroy(trajectory);
        error_no_memory(error);
        return NULL;
    }
    return trajectory;
}

void trajectory_destroy(Trajectory *trajectory)
{
    if (!trajectory) {
        return;
    }
    if (trajectory->threaded) {
        cancel(trajectory);
        wakeup_send(trajectory->request.wake_fd);
        pthread_join(trajectory->thread, NULL);
    }
    wakeup_close(&trajectory->request);
    wakeup_close(&trajectory->answer);
    data_frame_destroy(trajectory->shown);
    data_frame_destroy(trajectory->spare);
    reader_close(trajectory->reader);
    topology_destroy(trajectory->topology);
    free(trajectory);
}

void trajectory_set_topology(Trajectory *trajectory, Topology *topology)
{
    trajectory->topology = topology;
}

void trajectory_aim(Trajectory *trajectory, uint64_t frame)
{
    if (trajectory->input->seekable && trajectory->has_frame &&
        !(trajectory->busy && frame == trajectory->asked)) {
        cancel(trajectory);
        steer(trajectory, trajectory->asked = frame, NO_OFFSET);
    }
}

void trajectory_aim_at_share(Trajectory *trajectory, double share)
{
    if (trajectory->input->seekable && trajectory->has_frame) {
        cancel(trajectory);
        /* An estimate of the length may fall short of the last frame. */
        const double offset = max_double(share, 0.0) * reader_length(trajectory->reader);
        steer(trajectory, trajectory->asked = UINT64_MAX,
              share >= 1.0 ? NO_OFFSET : (uint64_t)offset);
    }
}

ReadResult trajectory_advance(Trajectory *trajectory, double deadline, Error *error)
{
    if (!trajectory->threaded) {
        trajectory->result = reach(trajectory, deadline, &trajectory->error);
    } else if (!trajectory->busy) {
        trajectory->busy = true;
        wakeup_send(trajectory->request.wake_fd);
    }
    while (trajectory->busy && !await_answer(trajectory, deadline)) {
        if (clock_seconds() >= deadline) {
            return READ_PENDING;
        }
    }
    trajectory->fate = trajectory->input->fate;
    if (trajectory->result == READ_OK) {
        swap_frames(trajectory);
        trajectory->has_frame = true;
    } else if (trajectory->result == READ_FAILED) {
        *error = trajectory->error;
    }
    return trajectory->result;
}

bool trajectory_find_last(Trajectory *trajectory, uint64_t *last, Error *error)
{
    Reader *reader = trajectory->reader;
    if (!trajectory->has_frame && trajectory_advance(trajectory, INFINITY, error) != READ_OK) {
        return false;
    }
    steer(trajectory, UINT64_MAX, NO_OFFSET);
    reader->skimming = true;
    ReadResult result;
    do {
        result = pass_frame(trajectory, error);
    } while (result == READ_OK || (result == READ_PENDING && reader->restarted));
    *last = trajectory->next - 1;
    steer(trajectory, trajectory->shown->number + 1, NO_OFFSET);
    return result != READ_FAILED;
}

const DataFrame *trajectory_frame(const Trajectory *trajectory)
{
    return trajectory->has_frame ? trajectory->shown : NULL;
}

TrajectoryState trajectory_state(const Trajectory *trajectory)
{
    return (TrajectoryState){
        .seekable = trajectory->input->seekable,
        .starved = trajectory->input->starved,
        .cut_short = trajectory->cut_short,
        .fate = trajectory->fate,
        .frame_count = trajectory->frame_count,
        .share_read = clamp_double(trajectory->share_read, 0.0, 1.0),
    };
}

DataFrame *trajectory_take_frame(Trajectory *trajectory)
{
    DataFrame *frame = trajectory->shown;
    trajectory->shown = NULL;
    return frame;
}
