#include "io/body_table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static TableBody table_body_get(const DataFrame *frame, size_t row)
{
    double of[STANDARD_COLUMNS];
    for (size_t i = 0; i < STANDARD_COLUMNS; i++) {
        of[i] = data_frame_value(frame, i, row);
    }
    const uint32_t color = isnan(of[COLUMN_COLOR]) ? 0 : (uint32_t)of[COLUMN_COLOR];
    return (TableBody){.position = {of[COLUMN_X], of[COLUMN_Y], of[COLUMN_Z]},
                       .velocity = {of[COLUMN_VX], of[COLUMN_VY], of[COLUMN_VZ]},
                       .mass = of[COLUMN_MASS],
                       .radius = of[COLUMN_RADIUS],
                       .name = data_frame_name(frame, row),
                       .line = (uint32_t)of[COLUMN_LINE],
                       .id = (uint32_t)of[COLUMN_ID],
                       .group = (uint32_t)of[COLUMN_GROUP],
                       .kind = (BodyKind)of[COLUMN_KIND],
                       .fixed = of[COLUMN_FIXED] != 0.0,
                       .has_color = !isnan(of[COLUMN_COLOR]),
                       .color = color_from_bits(color)};
}

bool body_table_fill(BodyTable *table, DataFrame *frame, Error *error)
{
    table->frame = frame;
    if (!LIST_RESIZE(&table->rows, frame->count)) {
        return error_no_memory(error);
    }
    for (size_t i = 0; i < frame->count; i++) {
        TableBody *body = &table->rows.items[i];
        *body = table_body_get(frame, i);
        body->kind = body->kind > BODY_PARTICLE ? BODY_PARTICLE : body->kind;
    }
    for (size_t i = 0; i < STANDARD_COLUMNS; i++) {
        if (i != COLUMN_NAME) {
            data_frame_drop(frame, i);
        }
    }
    return true;
}

bool body_table_add(BodyTable *table, const TableBody *body, Error *error)
{
    static const ExtraColumns no_extras = {.settled = true};
    if (!table->frame) {
        table->frame = calloc(1, sizeof *table->frame);
        if (!table->frame || !data_frame_reset(table->frame, 0, &no_extras, error)) {
            return error_no_memory(error);
        }
        for (size_t column = COLUMN_X; column <= COLUMN_Z; column++) {
            data_frame_drop(table->frame, column);
        }
    }
    return data_frame_add_row(table->frame, error) &&
           data_frame_set_name(table->frame, table->rows.count, body->name, error) &&
           (LIST_APPEND(&table->rows, *body) || error_no_memory(error));
}

double body_table_extra(const BodyTable *table, size_t row, const char *name)
{
    const DataFrame *frame = table->frame;
    for (size_t i = STANDARD_COLUMNS; frame && i < frame->column_count && row < frame->count; i++) {
        if (strcmp(frame->columns[i].name, name) == 0) {
            return data_frame_value(frame, i, row);
        }
    }
    return NAN;
}

void body_table_shed(BodyTable *table)
{
    free(table->rows.items);
    table->rows.items = NULL;
}

void body_table_release(BodyTable *table)
{
    free(table->rows.items);
    data_frame_destroy(table->frame);
    string_table_release(&table->names);
    string_table_release(&table->added_names);
    body_details_release(&table->details);
}
