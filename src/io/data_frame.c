#include "io/data_frame.h"

#include <stdlib.h>

#include "base/bounds.h"
#include "base/scalar.h"

/* Rows get their defaults in runs of these lengths, which stay in the cache. */
enum {
    SHORTEST_RUN = 8,
    LONGEST_RUN = 512,
};

static const char *const standard_names[STANDARD_COLUMNS] = {
    "x",    "y",    "z",     "vx",    "vy",    "vz", "mass", "radius",
    "name", "kind", "group", "fixed", "color", "id", "line"};

/* Not LIST_RESERVE, which copies and clears. A large block that realloc grows is not copied, and
 * its spare room takes no memory. */
static bool prepare_rows(DataFrame *frame, size_t index, size_t from, size_t to)
{
    _Static_assert(sizeof(char *) <= sizeof(double), "texts have the room of numbers");
    if (to > frame->storage[index].capacity) {
        void *grown = realloc(frame->storage[index].items, 2 * to * sizeof(double));
        if (!grown) {
            return false;
        }
        frame->storage[index].items = grown;
        frame->storage[index].capacity = 2 * to;
    }
    Column *column = &frame->columns[index];
    if (index == COLUMN_NAME) {
        column->texts = (const char **)frame->storage[index].items;
        for (size_t row = from; row < to; row++) {
            column->texts[row] = "";
        }
        return true;
    }
    column->values = NULL;
    const double first = data_frame_value(frame, index, from);
    const double step = index == COLUMN_ID;
    double *values = column->values = frame->storage[index].items;
    for (int i = 0; i < (int)(to - from); i++) {
        values[from + (size_t)i] = first + step * i;
    }
    return true;
}

bool data_frame_use(DataFrame *frame, size_t column, Error *error)
{
    return prepare_rows(frame, column, 0, frame->ready) || error_no_memory(error);
}

bool data_frame_reset(DataFrame *frame, uint64_t number, const ExtraColumns *extras, Error *error)
{
    frame->number = number;
    frame->extras = extras;
    frame->has_time = false;
    frame->box = (SimulationBox){0};
    frame->count = frame->bonds.count = 0;
    frame->ready = SHORTEST_RUN;
    frame->column_count = STANDARD_COLUMNS + extras->count;
    for (size_t i = 0; i < frame->column_count; i++) {
        frame->columns[i] = (Column){
            .name = i < STANDARD_COLUMNS ? standard_names[i] : extras->names[i - STANDARD_COLUMNS]};
    }
    return data_frame_use(frame, COLUMN_X, error) && data_frame_use(frame, COLUMN_Y, error) &&
           data_frame_use(frame, COLUMN_Z, error);
}

bool data_frame_add_row(DataFrame *frame, Error *error)
{
    if (frame->count == MAX_BODIES) {
        return error_input(error, "past the limit of %d bodies", MAX_BODIES);
    }
    if (frame->count == frame->ready) {
        frame->ready += min_size(frame->ready, LONGEST_RUN);
        for (size_t i = 0; i < frame->column_count; i++) {
            if ((frame->columns[i].values || frame->columns[i].texts) &&
                !prepare_rows(frame, i, frame->count, frame->ready)) {
                return error_no_memory(error);
            }
        }
    }
    frame->count++;
    return true;
}

bool data_frame_set(DataFrame *frame, size_t column, size_t row, double value, Error *error)
{
    const Column *cells = &frame->columns[column];
    const bool needed = !cells->values && value != data_frame_value(frame, column, row);
    const bool ready = !needed || data_frame_use(frame, column, error);
    if (cells->values) {
        cells->values[row] = value;
    }
    return ready;
}

bool data_frame_set_name(DataFrame *frame, size_t row, const char *name, Error *error)
{
    const Column *names = &frame->columns[COLUMN_NAME];
    const bool ready = names->texts || !name[0] || data_frame_use(frame, COLUMN_NAME, error);
    if (names->texts) {
        names->texts[row] = name;
    }
    return ready;
}

void data_frame_drop(DataFrame *frame, size_t column)
{
    free(frame->storage[column].items);
    frame->storage[column].items = frame->columns[column].values = NULL;
    frame->storage[column].capacity = 0;
}

void data_frame_destroy(DataFrame *frame)
{
    for (size_t i = 0; frame && i < COUNT_OF(frame->storage); i++) {
        free(frame->storage[i].items);
    }
    free(frame ? frame->bonds.items : NULL);
    free(frame);
}
