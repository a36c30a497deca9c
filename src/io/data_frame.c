#include "io/data_frame.h"

#include <stdlib.h>
#include <string.h>

#include "base/bounds.h"
#include "base/portable_math.h"
#include "base/scalar.h"

/* Rows get their defaults in runs of these lengths, which stay in the cache. */
enum {
    SHORTEST_RUN = 8,
    LONGEST_RUN = 512,
};

static const char *const standard_names[STANDARD_COLUMNS] = {
    "x",    "y",    "z",     "vx",    "vy",    "vz", "mass",    "radius",
    "name", "kind", "group", "fixed", "color", "id", "id_rest", "line"};

SimulationBox box_of_cell(const double cell[6])
{
    double cosines[3];
    for (size_t i = 0; i < 3; i++) {
        cosines[i] =
            cell[3 + i] == 90.0 ? 0.0 : portable_cos(fmod(cell[3 + i], 360.0) * PI / 180.0);
    }
    const double sine = sqrt(1.0 - cosines[2] * cosines[2]);
    const double lean = (cosines[0] - cosines[1] * cosines[2]) / sine;
    const double height = sqrt(1.0 - cosines[1] * cosines[1] - lean * lean);
    const SimulationBox box = {.present = true,
                               .edges = {{cell[0]},
                                         {cell[1] * cosines[2], cell[1] * sine},
                                         {cell[2] * cosines[1], cell[2] * lean, cell[2] * height}}};
    return height > 0.0 ? box : (SimulationBox){0};
}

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
    if (data_frame_is_text(frame, index)) {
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
    frame->has_time = frame->is_cloud = frame->bonds_incomplete = false;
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

static bool append_column(DataFrame *frame, const DataFrame *part, size_t index, size_t first,
                          Error *error)
{
    const Column *from = &part->columns[index];
    Column *to = &frame->columns[index];
    to->name = from->name;
    if (!from->values && !from->texts) {
        return true;
    }
    if (!to->values && !to->texts && !data_frame_use(frame, index, error)) {
        return false;
    }
    if (from->texts && to->texts) {
        memcpy((void *)(to->texts + first), (const void *)from->texts,
               part->count * sizeof *to->texts);
    } else if (from->values && to->values) {
        memcpy(to->values + first, from->values, part->count * sizeof *to->values);
    }
    return true;
}

bool data_frame_append(DataFrame *frame, const DataFrame *part, Error *error)
{
    const uint32_t first = (uint32_t)frame->count;
    bool added = true;
    for (; frame->column_count < part->column_count; frame->column_count++) {
        frame->columns[frame->column_count] = (Column){0};
    }
    for (size_t row = 0; added && row < part->count; row++) {
        added = data_frame_add_row(frame, error);
    }
    for (size_t i = 0; added && i < part->column_count; i++) {
        added = append_column(frame, part, i, first, error);
    }
    for (size_t i = 0; added && i < part->bonds.count; i++) {
        const uint32_t *rows = part->bonds.items[i].rows;
        added = LIST_APPEND(&frame->bonds, (RowPair){{first + rows[0], first + rows[1]}}) ||
                error_no_memory(error);
    }
    frame->bonds_incomplete |= part->bonds_incomplete;
    return added;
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
