/* The rows of a body table. With a column of frame numbers or of times, it may hold many frames. */
#include "io/table/table_reader.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "io/table/table_details.h"
#include "io/table/table_summary.h"

#define TEXT_COLUMNS "atomname resname chain "

static const char *cell(const TableReader *table, Role role)
{
    return row_cell(&table->context, &table->record, role);
}

static bool has_column(const TableReader *table, Role role)
{
    return table->context.layout.columns.of[role].present;
}

/* What tells the row's body from the others, or "". */
static const char *identity(const TableReader *table)
{
    return cell(table, has_column(table, ROLE_ID) ? ROLE_ID : ROLE_NAME);
}

/* Leaves `label` alone for an empty cell, as under a merged one. */
static bool read_label(TableReader *table, double *label, Error *error)
{
    const Role role = table->timing == TIMING_BY_FRAME ? ROLE_TIME : ROLE_FRAME;
    const char *field = cell(table, role);
    if (role == ROLE_TIME && !number_is_one(field) && !isnan(number_or_date(field))) {
        *label = number_or_date(field);
        return true;
    }
    return !field[0] || number_read(field, role_name(role), table->record_start.line,
                                    &table->context.decimal, label, error);
}

/* Times mark frames, unless each row is of another body and the second already has its own time.
 * Sets `mistaken` when a body then comes again. */
static bool judge_timing(TableReader *table, const DataFrame *frame, bool *mistaken, Error *error)
{
    const char *id = identity(table);
    const double time = number_or_date(cell(table, ROLE_TIME));
    if (isnan(time) && cell(table, ROLE_TIME)[0] && table->timeless_line == 0) {
        table->timeless_line = table->record_start.line;
    }
    const size_t known = table->seen.strings.count;
    const uint32_t number = string_table_add(&table->seen, id, strlen(id), error);
    if (number == NO_STRING || table->rows == 0 || isnan(time)) {
        return number != NO_STRING;
    }
    const bool repeated = id[0] && number < known;
    if (table->timing == TIMING_BY_BODY) {
        *mistaken = repeated;
        return !repeated || input_state(table->base.input->input)->seekable ||
               error_input(error, "'%.60s' has a second row: number the rows in a frame column",
                           id);
    }
    const double first = frame->time;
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

static bool use_columns(TableReader *table, DataFrame *frame, Error *error)
{
    bool used = data_frame_use(frame, COLUMN_LINE, error) &&
                (!has_column(table, ROLE_ID) || data_frame_use(frame, COLUMN_ID, error));
    for (Role role = ROLE_VX; used && role <= ROLE_COLOR; role++) {
        used = !has_column(table, role) || data_frame_use(frame, role, error);
    }
    for (size_t column = STANDARD_COLUMNS; used && column < frame->column_count; column++) {
        used = data_frame_use(frame, column, error);
    }
    return used;
}

/* Time may run backwards, as after a restart. It may not do so to begin another body's path. */
static bool check_order(const TableReader *table, double label, Error *error)
{
    const char *id = identity(table);
    const bool by_time = table->timing == TIMING_BY_FRAME;
    const char *what = by_time ? "time" : "frame";
    return label > table->label ||
           (by_time && (table->rows > 1 || string_hash(id, strlen(id)) == table->last_id)) ||
           error_input(error, "%s %g follows %s %g: sort the rows by %s", what, label, what,
                       table->label, what);
}

/* A column with no role is kept if its first value is a number, or if it is one of a molecule's. */
static bool find_extras(TableReader *table, DataFrame *frame, Error *error)
{
    const Columns *columns = &table->context.layout.columns;
    const char *name = columns->other_names;
    for (size_t i = 0; i < columns->named && i < MAX_COLUMNS; i++, name += strlen(name) + 1) {
        const char *field = name[0] && !table->filled[i] ? record_field(&table->record, i) : "";
        size_t column = 0;
        table->filled[i] |= field[0] != '\0';
        if (frame->count == 1 && unit_word_listed(TEXT_COLUMNS, name, strlen(name))) {
            table->filled[i] = true;
            if (!reader_use_text(&table->base, frame, name, &column, error)) {
                return false;
            }
        } else if (field[0] && number_is_one(field) &&
                   !reader_use_extra(&table->base, frame, name, strlen(name), &column, error)) {
            return false;
        }
        if (column > 0) {
            table->extra_fields[column - STANDARD_COLUMNS] = i + 1;
        }
    }
    return true;
}

static bool read_extras(TableReader *table, DataFrame *frame, Error *error)
{
    for (size_t i = 0; i < table->base.extras->count; i++) {
        const Column *column = &frame->columns[STANDARD_COLUMNS + i];
        const size_t place = table->extra_fields[i];
        const char *field = place > 0 ? record_field(&table->record, place - 1) : "";
        const char *text = record_unguarded(field);
        if (!column->texts) {
            column->values[frame->count - 1] = number_or_nan(field);
        } else if (!(column->texts[frame->count - 1] =
                         string_table_intern(table->base.strings, text, strlen(text), error))) {
            return false;
        }
    }
    return true;
}

static bool add_body(TableReader *table, DataFrame *frame, Error *error)
{
    const Layout *layout = &table->context.layout;
    const size_t row = frame->count;
    if (row_is_statistic(&table->context, &table->record, frame, &table->summary_tries)) {
        return true;
    }
    if (layout->count_line > 0 && row == layout->count) {
        return error_input(error, "more bodies than the count of %zu on line %zu", layout->count,
                           layout->count_line);
    }
    if (!data_frame_add_row(frame, error) ||
        !row_read(&table->context, &table->record, table->record_start.line, frame, error) ||
        !details_read(&table->context, &table->record, frame, table->base.strings,
                      &table->base.details, error) ||
        (!table->has_extras && !find_extras(table, frame, error)) ||
        !read_extras(table, frame, error)) {
        return false;
    }
    const char *name = record_unguarded(cell(table, ROLE_NAME));
    return !name[0] || (frame->columns[COLUMN_NAME].texts[row] =
                            string_table_intern(table->base.strings, name, strlen(name), error));
}

/* Whether the line, which begins the record, is a comment, or text below all the bodies counted. */
static bool is_prose(TableReader *table, const Line *line)
{
    const Layout *layout = &table->context.layout;
    const char *comment = record_comment(line->text);
    if (!comment) {
        return layout->count_line > 0 && table->rows > 0 && table->rows >= layout->count &&
               !(number_is_one(cell(table, ROLE_X)) && number_is_one(cell(table, ROLE_Y)));
    }
    if (!columns_fit_marked_row(&layout->columns, &table->record)) {
        return true;
    }
    if (record_comment(cell(table, ROLE_NAME)) == record_comment(record_field(&table->record, 0)) &&
        !isdigit((unsigned char)*comment)) {
        line_reader_warn(table->base.input, line->number,
                         "'%.60s' is read as a name; a comment has a space after its mark",
                         cell(table, ROLE_NAME));
    }
    return false;
}

/* A row may run on over more lines, within quotes. */
static bool finish_record(TableReader *table, Error *error)
{
    Reader *reader = &table->base;
    Line line;
    while (table->record.open && !table->record.text.failed) {
        const ReadResult result = line_reader_next(reader->input, &line, error);
        if (result != READ_OK && result != READ_END) {
            return false;
        }
        if (result == READ_END ||
            (!record_continue(&table->record, line.text) && !table->record.text.failed)) {
            reader->fault_line = table->record_start.line;
            return error_input(error, "a quote opens here and is not closed");
        }
    }
    return !table->record.text.failed || error_no_memory(error);
}

/* Leaves the next row that may be a body in the record. */
static bool next_row(TableReader *table, Error *error)
{
    for (Line line; line_reader_next(table->base.input, &line, error) == READ_OK;) {
        table->record_start = (InputMark){.offset = line.offset, .line = line.number};
        record_split(&table->record, line.text, table->context.layout.separator);
        if (record_is_void(line.text) || is_prose(table, &line)) {
            table->base.input->last.unended = false; /* It has no number that could be cut. */
        } else if (!finish_record(table, error)) {
            return false;
        } else if (!row_is_note(&table->context, &table->record)) {
            return true;
        }
    }
    return false;
}

/* Adds the row in the record to the frame, or holds it if it begins the next. */
static bool take_row(TableReader *table, DataFrame *frame, Error *error)
{
    Reader *reader = &table->base;
    bool mistaken = false;
    if ((table->timing == TIMING_UNKNOWN || table->timing == TIMING_BY_BODY) &&
        !judge_timing(table, frame, &mistaken, error)) {
        return false;
    }
    if (mistaken) {
        reader_seek_input(reader, table->first_row);
        table->timing = TIMING_BY_FRAME;
        table->rows = 0;
        return data_frame_reset(frame, 0, reader->extras, error);
    }
    double label = table->rows > 0 ? table->label : 0.0;
    if (!read_label(table, &label, error)) {
        return false;
    }
    if (table->rows > 0 && label != table->label) {
        reader->held = table->record_start;
        return check_order(table, label, error);
    }
    if (table->rows++ == 0) {
        const double time = number_or_date(cell(table, ROLE_TIME));
        table->label = label;
        frame->time = isnan(time) ? label : time;
        frame->has_time = has_column(table, ROLE_TIME) || has_column(table, ROLE_FRAME);
        reader->begun = true;
        if (!use_columns(table, frame, error)) {
            return false;
        }
    }
    table->last_id = string_hash(identity(table), strlen(identity(table)));
    return reader->skimming || add_body(table, frame, error);
}

bool table_read_frame(Reader *reader, DataFrame *frame, Error *error)
{
    TableReader *table = (TableReader *)reader;
    const RowContext *context = &table->context;
    bool has_row = reader->held.line > 0;
    reader->held = (InputMark){0};
    table->rows = table->summary_tries = 0;
    for (; reader->held.line == 0 && (has_row || next_row(table, error)); has_row = false) {
        if (!take_row(table, frame, error)) {
            reader->fault_line = reader->fault_line ? reader->fault_line : table->record_start.line;
            return false;
        }
    }
    if (reader->fault_line ||
        (!reader->held.line && (reader->input->result != READ_END || table->rows == 0))) {
        return false;
    }
    if (!reader->skimming && context->layout.count_line > 0 &&
        frame->count != context->layout.count) {
        reader->fault_line = context->layout.count_line;
        error_input(error, "the count is %zu, but the table has %zu", context->layout.count,
                    frame->count);
    } else if (!reader->skimming &&
               !number_check_mark(&context->decimal, context->layout.separator, error)) {
        reader->fault_line = context->decimal.line;
    }
    table->has_extras |= !reader->skimming;
    return reader->fault_line == 0;
}

static bool is_look(const char *heading)
{
    const Detail detail = detail_named(heading, &(Unit){0});
    return detail >= DETAIL_SURFACE && detail < DETAIL_COUNT;
}

/* The csv format's columns for the repel model are read by it, or follow from the rest. */
static void name_unread_columns(const TableReader *table)
{
    const ExtraColumns *extras = table->base.extras;
    Buffer list = {0};
    buffer_append_text(&list, table->timing == TIMING_BY_BODY ? ", time" : "");
    for (const char *const *name = extras->names; name < extras->names + extras->count; name++) {
        if (!unit_word_listed("spin partner neighbours ", *name, strlen(*name)) &&
            !(table->base.details.looks.count > 0 && is_look(*name)) &&
            !(table->base.shown && strcasecmp(*name, table->base.shown) == 0)) {
            buffer_printf(&list, ", %s", *name);
        }
    }
    if (list.length > 0 && !list.failed) {
        line_reader_warn(table->base.input, table->context.layout.header_line,
                         "the simulation does not read these columns: %.*s", (int)list.length - 2,
                         (const char *)list.bytes + 2);
    }
    buffer_release(&list);
}

bool table_check_start(const Reader *reader, Error *error)
{
    const TableReader *table = (const TableReader *)reader;
    const RowContext *context = &table->context;
    const char *file = table->base.input->name;
    if (context->layout.columns.lack.kind != ERROR_NONE) {
        error_input(error, "%s: rename it, or use --columns", context->layout.columns.lack.message);
        return error_locate(error, file, context->layout.header_line);
    }
    if (context->unknown_line > 0) {
        *error = context->unknown;
        return error_locate(error, file, context->unknown_line);
    }
    if (context->unread_look_line > 0) {
        line_reader_warn(reader->input, context->unread_look_line, "%s; it is left out",
                         context->unread_look.message);
    }
    name_unread_columns(table);
    return true;
}

bool table_open(Reader *reader, Error *error)
{
    TableReader *table = (TableReader *)reader;
    Layout *layout = &table->context.layout;
    const char *file = reader->input->name;
    Line line;
    record_init(&table->record);
    const ReadResult result =
        layout_find(layout, reader->input, reader->columns, &table->record, &line, error);
    if (result == READ_FAILED || table->record.text.failed) {
        return table->record.text.failed && error_no_memory(error);
    }
    if (result == READ_OK) {
        reader->input->repeats = true;
    }
    table->first_row = line_reader_tell(reader->input);
    table->timing = has_column(table, ROLE_TIME) && !has_column(table, ROLE_FRAME) ? TIMING_UNKNOWN
                                                                                   : TIMING_NONE;
    if (input_state(reader->input->input)->follows && !has_column(table, ROLE_FRAME) &&
        !has_column(table, ROLE_TIME)) {
        error_input(error, "--follow waits for more frames, and this table has no frame column");
        return error_locate(error, file, 0);
    }
    const bool played =
        input_state(reader->input->input)->follows || reader->strings != &reader->own_strings;
    if (played && layout->columns.has_orbits) {
        error_input(error, "a trajectory needs positions, and this table has orbital elements");
        return error_locate(error, file, layout->header_line);
    }
    return row_settle_units(&table->context, reader->units, error) ||
           error_locate(error, file, layout->header_line);
}

void table_close(Reader *reader)
{
    record_release(&((TableReader *)reader)->record);
    buffer_release(&((TableReader *)reader)->text);
    string_table_release(&((TableReader *)reader)->seen);
}

const ReaderType table_reader = {.size = sizeof(TableReader),
                                 .takes_columns = true,
                                 .open = table_open,
                                 .read_frame = table_read_frame,
                                 .seek = reader_seek_input,
                                 .check_start = table_check_start,
                                 .close = table_close};
