/* The columns of a simulation's bodies that are not their motion: names, kinds, colours, and what
 * else the model or its table has. There is a row for each id. All zeros is fit to be started. */
#ifndef GRAVITTY_MODELS_ATTRIBUTES_H
#define GRAVITTY_MODELS_ATTRIBUTES_H

#include "config/scene_builder.h"
#include "io/body_table.h"
#include "physics/bodies.h"
#include "view/particle_data.h"

typedef struct Attributes {
    DataFrame *frame; /* Release it with data_frame_destroy. */
    ExtraColumns extras;
    size_t first_of_table; /* The model's own extra columns come before the table's. */
} Attributes;

/* With no rows. `own` names the model's extra columns, and ends with NULL. */
bool attributes_start(Attributes *attributes, const char *const *own, const BodyTable *table,
                      Error *error);

/* Adds a row: a copy of the table's, less its kind, or a blank one for a NULL `body`. */
bool attributes_add(Attributes *attributes, const BodyTable *table, const TableBody *body,
                    Error *error);

ParticleData attributes_describe(const Attributes *attributes, const Bodies *bodies);

/* For a resolver: refuses a look.color_by that is none of those columns. */
bool attributes_check_coloring(const SceneBuilder *builder, const char *const *own, Error *error);

#endif
