#include "scene/body_table.h"

#include <string.h>

#include "base/bounds.h"
#include "base/text.h"
#include "scene/table_row.h"

typedef struct TableReader {
    BodyTable *table;
    LineReader *lines;
    Record record;
    RowContext context;
} TableReader;

static bool fail_at(const TableReader *reader, size_t line, Error *error)
{
    return error_locate(error, line_reader_name(reader->lines), line);
}

/* Splits the row that starts on `first`, which may run on over more lines. */
static bool split_row(TableReader *reader, const Line *first, Error *error)
{
    Record *record = &reader->record;
    record_split(record, first->text, reader->context.layout.separator);
    while (record->open && !record->text.failed) {
        Line next;
        const ReadResult result = line_reader_next(reader->lines, &next, error);
        if (result == READ_FAILED) {
            return false;
        }
        if (result == READ_END || !record_continue(record, next.text)) {
            error_input(error, "a quote opens here and is not closed");
            return fail_at(reader, first->number, error);
        }
    }
    return !record->text.failed || error_no_memory(error);
}

/* The names may yet move, so point_at_names gives each body its own at the end. */
static bool append_body(BodyTable *table, const TableBody *body, Error *error)
{
    const size_t start = table->names.count;
    const size_t bytes = strlen(body->name) + 1;
    if (!LIST_RESIZE(&table->names, start + bytes) || !LIST_APPEND(&table->rows, *body)) {
        return error_no_memory(error);
    }
    text_make_safe(memcpy(table->names.items + start, body->name, bytes));
    return true;
}

static void point_at_names(BodyTable *table)
{
    const char *name = table->names.items;
    for (size_t i = 0; i < table->rows.count; i++) {
        table->rows.items[i].name = name;
        name += strlen(name) + 1;
    }
}

static bool check_room(const TableReader *reader, Error *error)
{
    const Layout *layout = &reader->context.layout;
    const size_t count = reader->table->rows.count;
    if (layout->count_line > 0 && count == layout->count) {
        return error_input(error, "more bodies than the count of %zu on line %zu", layout->count,
                           layout->count_line);
    }
    return count < MAX_BODIES || error_input(error, "past the limit of %d bodies", MAX_BODIES);
}

static bool read_line(TableReader *reader, const Line *line, Error *error)
{
    if (record_is_void(line->text) ||
        (record_comment(line->text) &&
         !layout_is_body_with_hash(&reader->context.layout, line->text))) {
        return true;
    }
    if (!split_row(reader, line, error)) {
        return false;
    }
    TableBody body;
    if (!row_read(&reader->context, &reader->record, line->number, &body, error) ||
        !check_room(reader, error)) {
        return fail_at(reader, line->number, error);
    }
    return append_body(reader->table, &body, error);
}

static bool check_whole_table(const TableReader *reader, Error *error)
{
    const RowContext *context = &reader->context;
    const size_t count = reader->table->rows.count;
    if (context->layout.count_line > 0 && count != context->layout.count) {
        error_input(error, "the count is %zu, but the table has %zu", context->layout.count, count);
        return fail_at(reader, context->layout.count_line, error);
    }
    return number_check_mark(&context->decimal, context->layout.separator, error) ||
           fail_at(reader, context->decimal.line, error);
}

static bool read_rows(TableReader *reader, const char *columns, Error *error)
{
    Layout *layout = &reader->context.layout;
    Line line;
    ReadResult result = layout_find(layout, reader->lines, columns, &reader->record, &line, error);
    if (reader->record.text.failed) {
        return error_no_memory(error);
    }
    if (result != READ_FAILED && !row_settle_units(&reader->context, reader->table->units, error)) {
        return fail_at(reader, layout->header_line, error);
    }
    for (; result == READ_OK; result = line_reader_next(reader->lines, &line, error)) {
        if (!read_line(reader, &line, error)) {
            return false;
        }
    }
    return result == READ_END && check_whole_table(reader, error);
}

bool body_table_read(BodyTable *table, LineReader *reader, const char *columns, Error *error)
{
    TableReader state = {.table = table, .lines = reader};
    record_init(&state.record);
    const bool read = read_rows(&state, columns, error);
    record_release(&state.record);
    point_at_names(table);
    return read;
}

void body_table_release(BodyTable *table)
{
    free(table->rows.items);
    free(table->names.items);
}
