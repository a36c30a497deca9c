#include "models/attributes.h"

#include <stdlib.h>

#include "models/scene_data.h"
#include "view/channel.h"

bool attributes_start(Attributes *attributes, const char *const *own, const BodyTable *table,
                      Error *error)
{
    ExtraColumns *extras = &attributes->extras;
    for (; own && *own; own++) {
        extras->names[extras->count++] = *own;
    }
    attributes->first_of_table = STANDARD_COLUMNS + extras->count;
    for (size_t i = STANDARD_COLUMNS;
         table->frame && i < table->frame->column_count && extras->count < MAX_COLUMNS; i++) {
        extras->names[extras->count++] = table->frame->columns[i].name;
    }
    attributes->frame = calloc(1, sizeof *attributes->frame);
    if (!attributes->frame || !data_frame_reset(attributes->frame, 0, extras, error)) {
        return error_no_memory(error);
    }
    for (size_t column = COLUMN_X; column <= COLUMN_Z; column++) {
        data_frame_drop(attributes->frame, column);
    }
    return true;
}

bool attributes_add(Attributes *attributes, const BodyTable *table, const TableBody *body,
                    Error *error)
{
    DataFrame *frame = attributes->frame;
    const size_t row = frame->count;
    bool added = data_frame_add_row(frame, error);
    if (!added || !body) {
        return added;
    }
    for (size_t column = attributes->first_of_table; added && column < frame->column_count;
         column++) {
        const double value =
            data_frame_value(table->frame, column - attributes->first_of_table + STANDARD_COLUMNS,
                             (size_t)(body - table->rows.items));
        added = data_frame_set(frame, column, row, value, error);
    }
    return added && data_frame_set_name(frame, row, body->name, error) &&
           data_frame_set(frame, COLUMN_GROUP, row, body->group, error) &&
           (!body->has_color ||
            data_frame_set(frame, COLUMN_COLOR, row, color_to_bits(body->color), error));
}

ParticleData attributes_describe(const Attributes *attributes, const Bodies *bodies)
{
    double *const *at = bodies->position;
    double *const *going = bodies->velocity;
    return (ParticleData){
        .count = bodies->count,
        .motion = {at[0], at[1], at[2], going[0], going[1], going[2], bodies->mass, bodies->radius},
        .fixed = bodies->fixed,
        .frame = attributes->frame,
        .ids = bodies->id};
}

bool attributes_check_coloring(const SceneBuilder *builder, const char *const *own, Error *error)
{
    Attributes attributes = {0};
    const bool known =
        attributes_start(&attributes, own, &builder->scene->data->bodies, error) &&
        channel_find(&(ParticleData){.frame = attributes.frame}, builder->scene->look.color_by,
                     "body", "look.color_by", &(Channel){0}, error);
    data_frame_destroy(attributes.frame);
    return known || builder_blame_key(builder, "look.color_by", error);
}
