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
static bool reserve(ColumnStorage *storage, size_t bytes)
{
    if (bytes > storage->bytes) {
        void *grown = realloc(storage->items, 2 * bytes);
        if (!grown) {
            return false;
        }
        *storage = (ColumnStorage){grown, 2 * bytes};
    }
    return true;
}

static bool prepare_codes(DataFrame *frame, Column *column, size_t from, size_t to)
{
    if (!reserve(&frame->codes, to * sizeof *column->codes)) {
        return false;
    }
    column->codes = frame->codes.items;
    memset(column->codes + from, 0, (to - from) * sizeof *column->codes);
    return true;
}

static bool prepare_rows(DataFrame *frame, size_t index, size_t from, size_t to)
{
    _Static_assert(sizeof(char *) <= sizeof(double), "texts have the room of numbers");
    Column *column = &frame->columns[index];
    if (column->codes) {
        return prepare_codes(frame, column, from, to);
    }
    if (!reserve(&frame->storage[index], to * sizeof(double))) {
        return false;
    }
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
    frame->columns[column].codes = NULL;
    return prepare_rows(frame, column, 0, frame->ready) || error_no_memory(error);
}

bool data_frame_use_codes(DataFrame *frame, size_t column, Error *error)
{
    return data_frame_use(frame, column, error) &&
           (prepare_codes(frame, &frame->columns[column], 0, frame->ready) ||
            error_no_memory(error));
}

bool data_frame_set_table(DataFrame *frame, size_t column, const char *const *texts, size_t count,
                          Error *error)
{
    if (!reserve(&frame->storage[column], count * sizeof *texts)) {
        return error_no_memory(error);
    }
    frame->columns[column].texts = (const char **)memcpy(
        frame->storage[column].items, (const void *)texts, count * sizeof *texts);
    return true;
}

bool data_frame_decode(DataFrame *frame, Error *error)
{
    for (size_t i = 0; i < frame->column_count; i++) {
        Column *column = &frame->columns[i];
        if (!column->codes) {
            continue;
        }
        const size_t bytes = frame->ready * sizeof(double);
        const ColumnStorage plain = {malloc(bytes), bytes};
        if (!plain.items) {
            return error_no_memory(error);
        }
        const char **texts = (const char **)plain.items;
        for (size_t row = 0; row < frame->ready; row++) {
            texts[row] = column_text(column, row);
        }
        free(frame->storage[i].items);
        frame->storage[i] = plain;
        *column = (Column){.name = column->name, .texts = texts};
    }
    return true;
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

static void take_larger(ColumnStorage *own, ColumnStorage *other)
{
    const ColumnStorage smaller = *own;
    if (other->bytes > smaller.bytes) {
        *own = *other;
        *other = smaller;
        if (smaller.items) {
            memcpy(own->items, smaller.items, smaller.bytes);
        }
    }
}

/* The columns must then be pointed at their storage again. */
static void take_donors_room(DataFrame *frame)
{
    DataFrame *donor = frame->donor;
    for (size_t i = 0; i < donor->column_count; i++) {
        take_larger(&frame->storage[i], &donor->storage[i]);
        donor->columns[i] = (Column){.name = donor->columns[i].name};
        if (frame->columns[i].codes) {
            frame->columns[i].texts = (const char **)frame->storage[i].items;
        }
    }
    take_larger(&frame->codes, &donor->codes);
    donor->count = donor->ready = donor->bonds.count = 0;
    frame->donor = NULL;
}

bool data_frame_add_row(DataFrame *frame, Error *error)
{
    if (frame->count == MAX_BODIES) {
        return error_input(error, "past the limit of %d bodies", MAX_BODIES);
    }
    if (frame->count == frame->ready) {
        if (frame->donor && frame->count >= LONGEST_RUN) {
            take_donors_room(frame);
        }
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
    if (names->codes && !data_frame_decode(frame, error)) {
        return false;
    }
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
        for (size_t row = 0; row < part->count; row++) {
            to->texts[first + row] = column_text(from, row);
        }
    } else if (from->values && to->values) {
        memcpy(to->values + first, from->values, part->count * sizeof *to->values);
    }
    return true;
}

bool data_frame_append(DataFrame *frame, const DataFrame *part, Error *error)
{
    const uint32_t first = (uint32_t)frame->count;
    bool added = data_frame_decode(frame, error);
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
    frame->storage[column].bytes = 0;
}

void data_frame_destroy(DataFrame *frame)
{
    for (size_t i = 0; frame && i < COUNT_OF(frame->storage); i++) {
        free(frame->storage[i].items);
    }
    free(frame ? frame->codes.items : NULL);
    free(frame ? frame->bonds.items : NULL);
    free(frame);
}
