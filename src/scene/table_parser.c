/* The rows of a body table. With a column of frame numbers, or of times at which the same bodies
 * come again, it may hold many frames. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "scene/frame_parser.h"
#include "scene/table_row.h"

#define NO_FIELD SIZE_MAX

/* What a column of times means, where there is none of frames. */
typedef enum Timing {
    TIMING_NONE,
    TIMING_UNKNOWN, /* All rows so far have the same. */
    TIMING_BY_BODY, /* Each body has a time of its own, such as its age. */
    TIMING_BY_FRAME,
} Timing;

typedef struct TableParser {
    FrameParser base;
    Record record;
    size_t record_line; /* Where the row in `record` starts. */
    bool aside;         /* It is no body. */
    RowContext context;

    double label;      /* What the frame column says of this frame, */
    uint64_t labelled; /* and how many frames there are with this one. */
    size_t id_field;
    size_t time_field;
    Timing timing;
    size_t
        timeless_line; /* The first whose time is no number, which matters if they mark frames. */
    NameSet seen;      /* The ids so far, until times are known to mark frames. */
    size_t extra_fields[MAX_COLUMNS];
} TableParser;

static const Column *frame_column(const TableParser *table)
{
    return &table->context.layout.columns.of[ROLE_FRAME];
}

/* Leaves `label` alone for an empty cell, as under a merged one. */
static bool read_label(TableParser *table, double *label, Error *error)
{
    const bool by_time = table->timing == TIMING_BY_FRAME;
    const size_t index = by_time                        ? table->time_field
                         : frame_column(table)->present ? frame_column(table)->index
                                                        : NO_FIELD;
    const char *field = record_field(&table->record, index);
    return !field[0] || number_read(field, by_time ? "time" : "frame", table->record_line,
                                    &table->context.decimal, label, error);
}

/* The first column with no role whose name, less any unit, is in the list. */
static size_t find_field(const Columns *columns, const char *list)
{
    const char *name = columns->other_names;
    for (size_t field = 0; field < columns->named; field++, name += strlen(name) + 1) {
        char word[UNIT_NAME_BYTES];
        unit_squeeze(name, strcspn(name, "([{"), word);
        const bool temperature = name[0] == 'T' && !word[1];
        if (!temperature && unit_word_listed(list, word, strlen(word))) {
            return field;
        }
    }
    return NO_FIELD;
}

static void find_id_and_time(TableParser *table)
{
    const Columns *columns = &table->context.layout.columns;
    table->id_field = find_field(columns, "id ");
    table->time_field = find_field(columns, "time ");
    if (frame_column(table)->present) {
        return;
    }
    if (table->time_field == NO_FIELD) {
        table->time_field = find_field(columns, "t step timestep ");
    }
    if (table->time_field != NO_FIELD &&
        (table->id_field != NO_FIELD || columns->of[ROLE_NAME].present)) {
        table->timing = TIMING_UNKNOWN;
    } else {
        table->id_field = table->time_field = NO_FIELD;
    }
}

static bool may_hold_frames(const TableParser *table)
{
    return frame_column(table)->present || table->timing != TIMING_NONE;
}

/* Times mark frames if the first row with another time is of a body that has had a row. */
static bool judge_timing(TableParser *table, Error *error)
{
    const size_t name_field = table->context.layout.columns.of[ROLE_NAME].index;
    const char *id =
        record_field(&table->record, table->id_field != NO_FIELD ? table->id_field : name_field);
    const char *time_text = record_field(&table->record, table->time_field);
    const double time = number_or_nan(time_text);
    if (isnan(time) && time_text[0] && table->timeless_line == 0) {
        table->timeless_line = table->record_line;
    }
    const size_t known = table->seen.count;
    if (!name_set_add(&table->seen, id, strlen(id), error)) {
        return false;
    }
    if (table->base.progress == FRAME_EMPTY || isnan(time)) {
        return true;
    }
    const bool repeated = id[0] && table->seen.count == known;
    if (table->timing == TIMING_BY_BODY) {
        return !repeated || error_input(error,
                                        "'%.60s' has a second row: sort the rows by time, "
                                        "or number them in a frame column",
                                        id);
    }
    if (time != table->base.frame->time) {
        table->timing = repeated ? TIMING_BY_FRAME : TIMING_BY_BODY;
        table->label = table->base.frame->time;
    }
    if (table->timing == TIMING_BY_FRAME && table->timeless_line > 0) {
        table->base.fault_line = table->timeless_line;
        return error_input(error, "the time is not a number");
    }
    return true;
}

/* A recording keeps the unknown columns that are numbers in its first row. */
static bool find_other_columns(TableParser *table, Error *error)
{
    const Columns *columns = &table->context.layout.columns;
    const char *name = columns->other_names;
    for (size_t field = 0; field < columns->named && may_hold_frames(table); field++) {
        size_t index = MAX_COLUMNS;
        if (field != table->id_field && field != table->time_field && name[0] &&
            number_is_one(record_field(&table->record, field)) &&
            !frame_parser_find_extra(&table->base, name, strlen(name), &index, error)) {
            return false;
        }
        if (index < MAX_COLUMNS) {
            table->extra_fields[index] = field;
        }
        name += strlen(name) + 1;
    }
    return true;
}

static bool open_frame(TableParser *table, double label, Error *error)
{
    RecordedFrame *frame = table->base.frame;
    if (frame->number > 0 && frame->number == table->labelled && label < table->label) {
        const char *what = table->timing == TIMING_BY_FRAME ? "time" : "frame";
        return error_input(error, "%s %g follows %s %g: sort the rows by %s", what, label, what,
                           table->label, what);
    }
    if (table->labelled == 0 && !find_other_columns(table, error)) {
        return false;
    }
    table->label = label;
    table->labelled = frame->number + 1;
    const double time = number_or_nan(record_field(&table->record, table->time_field));
    frame->has_time = true;
    frame->time = isnan(time) ? label : time;
    frame->has_velocities = table->context.layout.columns.of[ROLE_VX].present;
    table->base.progress = FRAME_OPEN_ENDED;
    return true;
}

static bool add_body(TableParser *table, Error *error)
{
    FrameParser *parser = &table->base;
    const Layout *layout = &table->context.layout;
    if (layout->count_line > 0 && parser->frame->bodies.count == layout->count) {
        return error_input(error, "more bodies than the count of %zu on line %zu", layout->count,
                           layout->count_line);
    }
    TableBody *body = frame_parser_add_body(parser, table->record_line, error);
    if (!body || !row_read(&table->context, &table->record, body, error)) {
        return false;
    }
    const double id = number_or_nan(record_field(&table->record, table->id_field));
    if (id >= 0.0 && id <= UINT32_MAX && id == floor(id)) {
        body->id = (uint32_t)id;
    }
    double *extras = frame_parser_extras(parser);
    for (size_t i = 0; i < parser->extras.count; i++) {
        extras[i] = number_or_nan(record_field(&table->record, table->extra_fields[i]));
    }
    body->name = name_set_add(&parser->names, body->name, strlen(body->name), error);
    return body->name != NULL;
}

static bool refuse_open_quote(TableParser *table, Error *error)
{
    table->base.fault_line = table->record_line;
    return error_input(error, "a quote opens here and is not closed");
}

/* A row may run on over more lines, within quotes. */
static bool split(TableParser *table, const Line *line, Error *error)
{
    Record *record = &table->record;
    if (!record->open) {
        table->record_line = line->number;
        record_split(record, line->text, table->context.layout.separator);
    } else if (!record_continue(record, line->text) && !record->text.failed) {
        return refuse_open_quote(table, error);
    }
    return !record->text.failed || error_no_memory(error);
}

static bool use_row(TableParser *table, double label, Error *error)
{
    FrameParser *parser = &table->base;
    if (parser->progress == FRAME_EMPTY && !open_frame(table, label, error)) {
        return false;
    }
    if (label != table->label) {
        return error_input(error, "a line break within quotes comes before the frame's number");
    }
    return parser->skimming || add_body(table, error);
}

static LineFate take(FrameParser *parser, const Line *line, Error *error)
{
    TableParser *table = (TableParser *)parser;
    const Layout *layout = &table->context.layout;
    Record *record = &table->record;
    /* After a seek, a row that was left half read is no more. */
    record->open &= line->number > table->record_line;
    if (!record->open &&
        (record_is_void(line->text) ||
         (record_comment(line->text) && !layout_is_body_with_hash(layout, line->text)))) {
        return LINE_TAKEN;
    }
    if (!split(table, line, error)) {
        return LINE_BAD;
    }
    table->aside = !record->open && row_is_aside(layout, record, table->aside);
    if (table->aside) {
        return LINE_TAKEN;
    }
    const bool in_doubt = table->timing == TIMING_UNKNOWN || table->timing == TIMING_BY_BODY;
    if (in_doubt && !record->open && !judge_timing(table, error)) {
        return LINE_BAD;
    }
    const bool opens_table = parser->frame->number == 0 && parser->progress == FRAME_EMPTY;
    double label = opens_table ? 0.0 : table->label;
    if (read_label(table, &label, error)) {
        if (parser->progress != FRAME_EMPTY && label != table->label &&
            line->number == table->record_line) {
            record->open = false;
            return LINE_OPENS_NEXT_FRAME;
        }
        if (record->open || use_row(table, label, error)) {
            return LINE_TAKEN;
        }
    }
    parser->fault_line = table->record_line;
    return LINE_BAD;
}

static bool finish(FrameParser *parser, Error *error)
{
    TableParser *table = (TableParser *)parser;
    const RowContext *context = &table->context;
    const size_t count = parser->frame->bodies.count;
    if (table->record.open) {
        return refuse_open_quote(table, error);
    }
    if (parser->skimming || parser->progress == FRAME_EMPTY) {
        return true;
    }
    if (context->layout.count_line > 0 && count != context->layout.count) {
        parser->fault_line = context->layout.count_line;
        return error_input(error, "the count is %zu, but the table has %zu", context->layout.count,
                           count);
    }
    if (!number_check_mark(&context->decimal, context->layout.separator, error)) {
        parser->fault_line = context->decimal.line;
        return false;
    }
    return true;
}

static void release(FrameParser *parser)
{
    TableParser *table = (TableParser *)parser;
    record_release(&table->record);
    name_set_release(&table->seen);
}

static bool read_preamble(TableParser *table, LineReader *reader, const char *columns, Error *error)
{
    Layout *layout = &table->context.layout;
    Line line;
    const ReadResult result = layout_find(layout, reader, columns, &table->record, &line, error);
    table->record.open = false;
    if (table->record.text.failed) {
        return error_no_memory(error);
    }
    if (result == READ_OK) {
        line_reader_unread(reader);
    }
    return result != READ_FAILED &&
           (row_settle_units(&table->context, table->base.units, error) ||
            error_locate(error, line_reader_name(reader), layout->header_line));
}

FrameParser *table_parser_create(LineReader *reader, const char *columns, bool *framed,
                                 Error *error)
{
    TableParser *table = calloc(1, sizeof *table);
    if (!table) {
        error_no_memory(error);
        return NULL;
    }
    table->base.take = take;
    table->base.finish = finish;
    table->base.release = release;
    record_init(&table->record);
    if (!read_preamble(table, reader, columns, error)) {
        frame_parser_destroy(&table->base);
        return NULL;
    }
    find_id_and_time(table);
    *framed = may_hold_frames(table);
    return &table->base;
}
