/* The rows of a body table. With a column of frame numbers or of times, it may hold many frames. */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "io/frame_parser.h"
#include "io/table/table_summary.h"

/* What a column of times means, where there is none of frames. */
typedef enum Timing {
    TIMING_NONE,
    TIMING_UNKNOWN, /* All rows so far have the same. */
    TIMING_BY_BODY, /* Each body has a time of its own, such as its age. */
    TIMING_BY_FRAME,
} Timing;

/* What the first filled cell of a column with no role has shown. */
typedef enum Content {
    CONTENT_UNSEEN,
    CONTENT_TEXT,
    CONTENT_NUMBERS,
} Content;

typedef struct TableParser {
    FrameParser base;
    LineReader *reader;
    Line first_row; /* But for its text. */
    Record record;
    size_t record_line; /* Where the row in `record` starts. */
    RowContext context;
    size_t summary_tries;

    double label;      /* What the frame column says of this frame, */
    uint64_t labelled; /* and how many frames there are with this one. */
    size_t rows;       /* Of this frame, even if it is skimmed. */
    uint32_t last_id;  /* A hash of the last row's. */
    Timing timing;
    /* The first line whose time is no number, which matters if times mark frames. */
    size_t timeless_line;
    NameSet seen; /* The ids so far, until times are known to mark frames. */
    size_t extra_fields[MAX_COLUMNS];
    Content contents[MAX_COLUMNS];
} TableParser;

static const char *cell(const TableParser *table, Role role)
{
    return row_cell(&table->context, &table->record, role);
}

static bool has_column(const TableParser *table, Role role)
{
    return table->context.layout.columns.of[role].present;
}

/* What tells the row's body from the others, or "". */
static const char *identity(const TableParser *table)
{
    return cell(table, has_column(table, ROLE_ID) ? ROLE_ID : ROLE_NAME);
}

/* Leaves `label` alone for an empty cell, as under a merged one. */
static bool read_label(TableParser *table, double *label, Error *error)
{
    const Role role = table->timing == TIMING_BY_FRAME ? ROLE_TIME : ROLE_FRAME;
    const char *field = cell(table, role);
    if (role == ROLE_TIME && !number_is_one(field) && !isnan(number_or_date(field))) {
        *label = number_or_date(field);
        return true;
    }
    return !field[0] || number_read(field, role_name(role), table->record_line,
                                    &table->context.decimal, label, error);
}

static bool may_hold_frames(const TableParser *table)
{
    return has_column(table, ROLE_FRAME) || has_column(table, ROLE_TIME);
}

/* Times mark frames, unless each row is of another body and the second already has its own time.
 * Sets `mistaken` when a body then comes again. */
static bool judge_timing(TableParser *table, bool *mistaken, Error *error)
{
    const char *id = identity(table);
    const double time = number_or_date(cell(table, ROLE_TIME));
    if (isnan(time) && cell(table, ROLE_TIME)[0] && table->timeless_line == 0) {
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
        *mistaken = repeated;
        return !repeated || input_state(line_reader_input(table->reader)).seekable ||
               error_input(error, "'%.60s' has a second row: number the rows in a frame column",
                           id);
    }
    const double first = table->base.frame->time;
    if (time != first) {
        const bool framed = repeated || !id[0] || (table->rows > 1 && time > first);
        table->timing = framed ? TIMING_BY_FRAME : TIMING_BY_BODY;
        table->label = first;
    }
    if (table->timing == TIMING_BY_FRAME && table->timeless_line > 0) {
        table->base.fault_line = table->timeless_line;
        return error_input(error, "the time is not a number");
    }
    return true;
}

/* The times were frames after all. */
static LineFate start_again(TableParser *table)
{
    line_reader_seek(table->reader, table->first_row.offset, table->first_row.number);
    table->timing = TIMING_BY_FRAME;
    table->base.frame->bodies.count = table->base.frame->extras.count = 0;
    table->base.progress = FRAME_EMPTY;
    return LINE_TAKEN;
}

/* A recording keeps the unknown columns that are numbers in its first row. */
static bool find_other_columns(TableParser *table, Error *error)
{
    const Columns *columns = &table->context.layout.columns;
    const char *name = columns->other_names;
    for (size_t field = 0; field < columns->named && may_hold_frames(table); field++) {
        size_t index = MAX_COLUMNS;
        if (name[0] && number_is_one(record_field(&table->record, field)) &&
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

/* Time may run backwards, as after a restart. It may not do so to begin another body's path. */
static bool check_order(const TableParser *table, double label, Error *error)
{
    const uint64_t number = table->base.frame->number;
    const char *id = identity(table);
    const bool by_time = table->timing == TIMING_BY_FRAME;
    const char *what = by_time ? "time" : "frame";
    return number == 0 || number != table->labelled || label >= table->label ||
           (by_time && (table->rows > 1 || name_hash(id, strlen(id)) == table->last_id)) ||
           error_input(error, "%s %g follows %s %g: sort the rows by %s", what, label, what,
                       table->label, what);
}

static bool open_frame(TableParser *table, double label, Error *error)
{
    RecordedFrame *frame = table->base.frame;
    if (!check_order(table, label, error) ||
        (table->labelled == 0 && !find_other_columns(table, error))) {
        return false;
    }
    table->label = label;
    table->labelled = frame->number + 1;
    table->rows = table->summary_tries = 0;
    const double time = number_or_date(cell(table, ROLE_TIME));
    frame->has_time = true;
    frame->time = isnan(time) ? label : time;
    frame->has_velocities = has_column(table, ROLE_VX);
    table->base.progress = FRAME_OPEN_ENDED;
    return true;
}

static void note_contents(TableParser *table)
{
    const size_t named = table->context.layout.columns.named;
    for (size_t i = 0; i < named && i < MAX_COLUMNS; i++) {
        if (table->contents[i] == CONTENT_UNSEEN && record_field(&table->record, i)[0]) {
            table->contents[i] =
                number_is_one(record_field(&table->record, i)) ? CONTENT_NUMBERS : CONTENT_TEXT;
        }
    }
}

static bool add_body(TableParser *table, Error *error)
{
    FrameParser *parser = &table->base;
    const Layout *layout = &table->context.layout;
    if (row_is_statistic(&table->context, &table->record, &parser->frame->bodies,
                         &table->summary_tries)) {
        return true;
    }
    if (layout->count_line > 0 && parser->frame->bodies.count == layout->count) {
        return error_input(error, "more bodies than the count of %zu on line %zu", layout->count,
                           layout->count_line);
    }
    TableBody *body = frame_parser_add_body(parser, table->record_line, error);
    if (!body || !row_read(&table->context, &table->record, body, error)) {
        return false;
    }
    const double id = number_or_nan(cell(table, ROLE_ID));
    if (id >= 0.0 && id <= UINT32_MAX && id == floor(id)) {
        body->id = (uint32_t)id;
    }
    note_contents(table);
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
    table->rows++;
    table->last_id = name_hash(identity(table), strlen(identity(table)));
    return parser->skimming || add_body(table, error);
}

/* Whether the line, which begins the record, is a comment, or text below all the bodies counted. */
static bool is_prose(TableParser *table, const Line *line)
{
    const Layout *layout = &table->context.layout;
    const char *comment = record_comment(line->text);
    if (!comment) {
        return layout->count_line > 0 && table->base.progress != FRAME_EMPTY &&
               table->rows >= layout->count &&
               !(number_is_one(cell(table, ROLE_X)) && number_is_one(cell(table, ROLE_Y)));
    }
    if (!columns_fit_marked_row(&layout->columns, &table->record)) {
        return true;
    }
    if (record_comment(cell(table, ROLE_NAME)) == record_comment(record_field(&table->record, 0)) &&
        !isdigit((unsigned char)*comment)) {
        line_reader_warn(table->reader, line->number,
                         "'%.60s' is read as a name; a comment has a space after its mark",
                         cell(table, ROLE_NAME));
    }
    return false;
}

static LineFate take(FrameParser *parser, const Line *line, Error *error)
{
    TableParser *table = (TableParser *)parser;
    Record *record = &table->record;
    /* After a seek, a row that was left half read is no more. */
    record->open &= line->number > table->record_line;
    const bool begins = !record->open;
    if (begins && record_is_void(line->text)) {
        return LINE_TAKEN;
    }
    if (!split(table, line, error)) {
        return LINE_BAD;
    }
    if ((begins && is_prose(table, line)) ||
        (!record->open && row_is_note(&table->context, record))) {
        record->open = false;
        return LINE_TAKEN;
    }
    bool mistaken = false;
    const bool in_doubt = table->timing == TIMING_UNKNOWN || table->timing == TIMING_BY_BODY;
    if (in_doubt && !record->open && !judge_timing(table, &mistaken, error)) {
        return LINE_BAD;
    }
    if (mistaken) {
        return start_again(table);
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
    const ReadResult result =
        layout_find(layout, reader, columns, &table->record, &table->first_row, error);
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

/* The csv format's columns for the repel model are read by it, or follow from the rest. */
static void name_unread_columns(const TableParser *table)
{
    const Columns *columns = &table->context.layout.columns;
    const char *name = columns->other_names;
    Buffer list = {0};
    buffer_append_text(&list, table->timing == TIMING_BY_BODY ? ", time" : "");
    for (size_t i = 0; i < columns->named && i < MAX_COLUMNS; i++, name += strlen(name) + 1) {
        if (name[0] && table->contents[i] == CONTENT_NUMBERS &&
            !unit_word_listed("spin partner neighbours ", name, strlen(name))) {
            buffer_printf(&list, ", %s", name);
        }
    }
    if (list.length > 0 && !list.failed) {
        line_reader_warn(table->reader, table->context.layout.header_line,
                         "the simulation does not read these columns: %.*s", (int)list.length - 2,
                         (const char *)list.bytes + 2);
    }
    buffer_release(&list);
}

bool table_parser_check_start(const FrameParser *parser, Error *error)
{
    const TableParser *table = (const TableParser *)parser;
    const RowContext *context = &table->context;
    const char *file = line_reader_name(table->reader);
    if (context->layout.columns.lack.kind != ERROR_NONE) {
        error_input(error, "%s: rename it, or use --columns", context->layout.columns.lack.message);
        return error_locate(error, file, context->layout.header_line);
    }
    if (context->unknown_line > 0) {
        *error = context->unknown;
        return error_locate(error, file, context->unknown_line);
    }
    name_unread_columns(table);
    return true;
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
    table->reader = reader;
    table->timing = has_column(table, ROLE_TIME) && !has_column(table, ROLE_FRAME) ? TIMING_UNKNOWN
                                                                                   : TIMING_NONE;
    *framed = may_hold_frames(table);
    return &table->base;
}
