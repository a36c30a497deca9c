#include "io/trajectory/trajectory.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/scalar.h"
#include "io/trajectory/frame_index.h"

/* Some 50 microseconds of reading. */
enum {
    LINES_BETWEEN_CLOCKS = 512
};

struct Trajectory {
    LineReader *reader;
    FrameParser *parser;
    bool seekable;

    RecordedFrame frames[2];
    RecordedFrame *shown; /* NULL before the first. The parser has the other. */
    bool begun;           /* The parser's frame has had a line. */
    size_t first_line;
    size_t last_line;
    uint64_t last_offset;

    uint64_t wanted;        /* The goal is the first frame that has this number, */
    uint64_t wanted_offset; /* or begins at or after this offset. */
    bool drained;
    uint64_t frame_count;
    bool cut_short;
    double last_time;    /* Of the frame before the one numbered */
    uint64_t next_timed; /* this, which is 0 when there is none. */
    FrameIndex index;
};

/* Empties the frame that is not shown, for the parser to fill. */
static void prepare_frame(Trajectory *trajectory, uint64_t number)
{
    RecordedFrame *frame = &trajectory->frames[trajectory->shown == &trajectory->frames[0]];
    *frame = (RecordedFrame){.number = number, .bodies = frame->bodies, .extras = frame->extras};
    frame->bodies.count = frame->extras.count = 0;
    trajectory->parser->frame = frame;
    trajectory->parser->progress = FRAME_EMPTY;
    trajectory->parser->fault_line = 0;
    trajectory->begun = false;
}

Trajectory *trajectory_create(LineReader *reader, FrameParser *parser, Error *error)
{
    Trajectory *trajectory = calloc(1, sizeof *trajectory);
    if (!trajectory) {
        line_reader_close(reader);
        frame_parser_destroy(parser);
        error_no_memory(error);
        return NULL;
    }
    trajectory->reader = reader;
    trajectory->parser = parser;
    parser->reader = reader;
    trajectory->seekable = input_state(line_reader_input(reader)).seekable;
    trajectory->wanted_offset = UINT64_MAX;
    prepare_frame(trajectory, 0);
    return trajectory;
}

void trajectory_destroy(Trajectory *trajectory)
{
    if (trajectory) {
        for (size_t i = 0; i < COUNT_OF(trajectory->frames); i++) {
            free(trajectory->frames[i].bodies.items);
            free(trajectory->frames[i].extras.items);
        }
        frame_parser_destroy(trajectory->parser);
        line_reader_close(trajectory->reader);
    }
    free(trajectory);
}

static void aim(Trajectory *trajectory, uint64_t frame, uint64_t offset)
{
    if (!trajectory->shown) {
        return;
    }
    trajectory->wanted = frame;
    trajectory->wanted_offset = offset;
    if (!trajectory->seekable) {
        return;
    }
    const FrameMark mark = frame_index_find(&trajectory->index, frame, offset);
    const uint64_t next = trajectory->parser->frame->number;
    const bool spoilt = trajectory->begun && trajectory->parser->skimming;
    if (offset != UINT64_MAX || frame < next + spoilt || mark.frame > next) {
        line_reader_seek(trajectory->reader, mark.offset, mark.line);
        prepare_frame(trajectory, mark.frame);
    }
}

void trajectory_aim(Trajectory *trajectory, uint64_t frame)
{
    aim(trajectory, frame, UINT64_MAX);
}

void trajectory_aim_at_share(Trajectory *trajectory, double share)
{
    /* An estimate of the length may fall short of the last frame. */
    const double length = input_length(line_reader_input(trajectory->reader));
    if (trajectory->seekable) {
        aim(trajectory, UINT64_MAX,
            share >= 1.0 ? UINT64_MAX : (uint64_t)(max_double(share, 0.0) * length));
    }
}

static void begin_frame(Trajectory *trajectory, const Line *line)
{
    const uint64_t number = trajectory->parser->frame->number;
    frame_index_note(&trajectory->index, (FrameMark){number, line->offset, line->number});
    if (line->offset >= trajectory->wanted_offset) {
        trajectory->wanted = number;
    }
    trajectory->parser->skimming = trajectory->seekable && number < trajectory->wanted;
    trajectory->begun = true;
    trajectory->first_line = line->number;
}

static ReadResult fail(const Trajectory *trajectory, Error *error)
{
    const size_t line = trajectory->parser->fault_line;
    error_locate(error, line_reader_name(trajectory->reader),
                 line > 0 ? line : trajectory->last_line);
    return READ_FAILED;
}

static uint32_t lowest_id(const RecordedFrame *frame)
{
    uint32_t lowest = UINT32_MAX;
    for (size_t i = 0; i < frame->bodies.count; i++) {
        lowest = frame->bodies.items[i].id < lowest ? frame->bodies.items[i].id : lowest;
    }
    return lowest;
}

/* A time may come twice, where one run ends and the next begins; but then with the same bodies. */
static void check_time(Trajectory *trajectory)
{
    const RecordedFrame *frame = trajectory->parser->frame;
    const RecordedFrame *shown = trajectory->shown;
    const bool follows =
        frame->has_time && frame->number > 0 && frame->number == trajectory->next_timed;
    if (follows && frame->time < trajectory->last_time) {
        line_reader_warn(trajectory->reader, trajectory->first_line,
                         "time runs backwards, from %g to %g: a job was restarted, or the files of "
                         "several processes were joined",
                         trajectory->last_time, frame->time);
    } else if (follows && frame->time == trajectory->last_time && !trajectory->parser->skimming &&
               shown->number + 1 == frame->number && lowest_id(shown) != lowest_id(frame)) {
        line_reader_warn(
            trajectory->reader, trajectory->first_line,
            "time %g comes again with other bodies, and is shown as another frame: the "
            "files of several processes may have been joined",
            frame->time);
    }
    trajectory->last_time = frame->time;
    trajectory->next_timed = frame->has_time ? frame->number + 1 : 0;
}

/* READ_PENDING means that this was not the frame wanted. */
static ReadResult end_frame(Trajectory *trajectory, Error *error)
{
    FrameParser *parser = trajectory->parser;
    const uint64_t number = parser->frame->number;
    if (parser->finish && !parser->finish(parser, error)) {
        return fail(trajectory, error);
    }
    check_time(trajectory);
    if (!parser->skimming) {
        trajectory->shown = parser->frame;
    }
    prepare_frame(trajectory, number + 1);
    return parser->skimming ? READ_PENDING : READ_OK;
}

/* Having skimmed past the last whole frame, goes back for it. */
static bool turn_back(Trajectory *trajectory)
{
    const uint64_t count = trajectory->parser->frame->number;
    const bool overshot = trajectory->shown && trajectory->shown->number + 1 != count &&
                          trajectory_state(trajectory).fate == FILE_UNCHANGED;
    if (overshot) {
        trajectory_aim(trajectory, count - 1);
    }
    return overshot;
}

/* The input has ended, and the parser's frame, if it has begun, is not whole. */
static ReadResult end_input(Trajectory *trajectory, bool cut, Error *error)
{
    trajectory->frame_count = trajectory->parser->frame->number;
    if (!trajectory->shown) {
        error_input(error, cut ? "the file ends within its first frame: it is cut short, or its "
                                 "count is too large"
                               : "there are no bodies in it");
        return fail(trajectory, error);
    }
    if (cut) {
        trajectory->cut_short = true;
        line_reader_warn(trajectory->reader, trajectory->last_line,
                         "the last frame is cut short, and is left out");
    }
    trajectory->parser->progress = FRAME_EMPTY;
    return turn_back(trajectory) ? READ_PENDING : READ_END;
}

/* The input stops within this line, which may be whole all the same. */
static ReadResult take_unended_line(Trajectory *trajectory, const Line *line, Error *error)
{
    FrameParser *parser = trajectory->parser;
    const FrameProgress before = parser->progress;
    const LineFate fate = parser->take(parser, line, error);
    const bool may_be_header =
        fate == LINE_BAD && before == FRAME_WHOLE && !strpbrk(line->text, " \t");
    if (fate == LINE_OPENS_NEXT_FRAME || may_be_header) {
        line_reader_unread(trajectory->reader);
        return end_frame(trajectory, error);
    }
    if (fate == LINE_CUTS_FRAME) {
        return end_input(trajectory, true, error);
    }
    /* A file of one frame is likelier to have been typed than cut. */
    const bool first = parser->frame->number == 0;
    if (fate == LINE_BAD && (first || before == FRAME_WHOLE)) {
        return fail(trajectory, error);
    }
    if (fate == LINE_TAKEN && (before == FRAME_WHOLE || parser->progress == FRAME_EMPTY)) {
        return READ_PENDING;
    }
    if (fate == LINE_BAD || (parser->ends_every_line && !first)) {
        return end_input(trajectory, true, error);
    }
    if (parser->progress >= FRAME_OPEN_ENDED && (parser->ends_every_line || !first)) {
        trajectory->cut_short = true;
        line_reader_warn(trajectory->reader, trajectory->last_line,
                         "the last line has no ending, so its last number may be cut short");
    }
    return READ_PENDING;
}

static ReadResult take_line(Trajectory *trajectory, const Line *line, Error *error)
{
    if (!trajectory->begun) {
        begin_frame(trajectory, line);
    }
    trajectory->last_line = line->number;
    trajectory->last_offset = line->offset;
    if (line->unended) {
        return take_unended_line(trajectory, line, error);
    }
    switch (trajectory->parser->take(trajectory->parser, line, error)) {
    case LINE_TAKEN:
        break;
    case LINE_OPENS_NEXT_FRAME:
        line_reader_unread(trajectory->reader);
        return end_frame(trajectory, error);
    case LINE_CUTS_FRAME:
        line_reader_unread(trajectory->reader);
        prepare_frame(trajectory, trajectory->parser->frame->number);
        break;
    case LINE_BAD:
        return fail(trajectory, error);
    }
    return READ_PENDING;
}

/* The reader has given no line, for the reason in `result`. */
static ReadResult take_silence(Trajectory *trajectory, ReadResult result, Error *error)
{
    FrameParser *parser = trajectory->parser;
    const InputState input = input_state(line_reader_input(trajectory->reader));
    if (result == READ_FAILED &&
        !(input.cut && (trajectory->shown || parser->progress == FRAME_WHOLE))) {
        return READ_FAILED;
    }
    if (parser->progress == FRAME_WHOLE ||
        (parser->progress == FRAME_OPEN_ENDED && result == READ_END)) {
        return end_frame(trajectory, error);
    }
    if (result == READ_PENDING) {
        if (input.starved && trajectory->seekable) {
            turn_back(trajectory);
        }
        return READ_PENDING;
    }
    if (result == READ_END && !trajectory->shown && parser->finish &&
        !parser->finish(parser, error)) {
        return fail(trajectory, error);
    }
    return end_input(trajectory, result == READ_FAILED || parser->progress != FRAME_EMPTY, error);
}

ReadResult trajectory_advance(Trajectory *trajectory, double deadline, Error *error)
{
    for (size_t lines = 1;; lines++) {
        /* The line after a whole frame shows a count that is too small, but is not waited for. */
        const bool hurried = trajectory->parser->progress == FRAME_WHOLE;
        Line line;
        const ReadResult read =
            line_reader_poll(trajectory->reader, &line, hurried ? 0.0 : deadline, error);
        trajectory->drained = read == READ_END;
        const ReadResult result = read == READ_OK ? take_line(trajectory, &line, error)
                                                  : take_silence(trajectory, read, error);
        const bool may_be_late = read != READ_OK || lines % LINES_BETWEEN_CLOCKS == 0;
        if (result != READ_PENDING || (may_be_late && clock_seconds() >= deadline)) {
            return result;
        }
    }
}

const RecordedFrame *trajectory_frame(const Trajectory *trajectory)
{
    return trajectory->shown;
}

const ExtraColumns *trajectory_extras(const Trajectory *trajectory)
{
    return &trajectory->parser->extras;
}

TrajectoryState trajectory_state(const Trajectory *trajectory)
{
    const Input *input = line_reader_input(trajectory->reader);
    const double length = input_length(input);
    return (TrajectoryState){
        .seekable = trajectory->seekable,
        .starved = input_state(input).starved,
        .drained = trajectory->drained,
        .cut_short = trajectory->cut_short,
        .fate = input_state(input).fate,
        .frame_count = trajectory->frame_count,
        .share_read =
            length > 0.0 ? min_double((double)trajectory->last_offset / length, 1.0) : 0.0,
    };
}

bool trajectory_give_table(Trajectory *trajectory, BodyTable *table, Error *error)
{
    if (!table_parser_check_start(trajectory->parser, error)) {
        return false;
    }
    table->rows = trajectory->shown->bodies;
    trajectory->shown->bodies = (TableBodyList){0};
    table->extra_columns = trajectory->parser->extras;
    table->extras = trajectory->shown->extras;
    trajectory->shown->extras = (ColumnValues){0};
    table->names = trajectory->parser->names;
    trajectory->parser->names = (NameSet){0};
    name_set_seal(&table->names);
    memcpy(table->units, trajectory->parser->units, sizeof table->units);
    for (size_t i = 0; i < table->rows.count; i++) {
        TableBody *body = &table->rows.items[i];
        body->kind = body->kind > TABLE_KIND_PARTICLE ? TABLE_KIND_PARTICLE : body->kind;
    }
    return true;
}
