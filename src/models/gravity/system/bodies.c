/* The rows of the [body] sections. */
#include <stdio.h>
#include <string.h>

#include "models/gravity/system/sections.h"
#include "models/gravity/system/styles.h"
#include "models/gravity/system/system.h"
#include "models/scene_data.h"

/* The first key from `first` to `last` whose real is not auto, or NULL. */
static const char *first_given(const BodySettings *settings, const double *first,
                               const double *last)
{
    for (const Key *key = body_keys; key->name; key++) {
        const char *field = (const char *)settings + key->offset;
        if (field >= (const char *)first && field <= (const char *)last &&
            !isnan(*(const double *)field)) {
            return strchr(key->name, '.') + 1;
        }
    }
    return NULL;
}

static bool check_body(const SceneBuilder *builder, const Section *section, Error *error)
{
    const BodySettings *settings = section->values;
    const char *state = first_given(settings, &settings->state[0], &settings->state[5]);
    const char *element =
        first_given(settings, &settings->elements.a, &settings->elements.mean_anomaly);
    if (state && (element || settings->around[0])) {
        error_input(error, "'%s' has both a state (%s) and an orbit (%s): give one or the other",
                    section->label, state, element ? element : "around");
        return builder_blame_section(builder, section, state, error);
    }
    if (element && !settings->around[0]) {
        error_input(error, "'%s' has orbital elements, and no around to say what it orbits",
                    section->label);
        return builder_blame_section(builder, section, element, error);
    }
    const BodyLook *look = &settings->look;
    if (look->ring_outer > 0.0 && look->ring_outer <= fmax(look->ring_inner, 1.0)) {
        error_input(error, "body.ring_outer is %g, and must be beyond %g of the planet's radii",
                    look->ring_outer, fmax(look->ring_inner, 1.0));
        return builder_blame_section(builder, section, "ring_outer", error);
    }
    return true;
}

static bool add_body(SceneBuilder *builder, const Section *section, Error *error)
{
    const BodySettings *settings = section->values;
    BodyTable *table = &builder->scene->data->bodies;
    const char *name = settings->name[0] ? settings->name : section->label;
    const bool orbits = settings->around[0] != '\0';
    const uint32_t row = (uint32_t)table->rows.count;
    TableBody body = {.mass = isnan(settings->mass) ? !orbits : settings->mass,
                      .radius = settings->radius,
                      .name = string_table_intern(&table->added_names, name, strlen(name), error),
                      .group = (uint32_t)settings->group,
                      .fixed = settings->fixed};
    for (size_t axis = 0; axis < 3; axis++) {
        body.position[axis] = isnan(settings->state[axis]) ? 0.0 : settings->state[axis];
        body.velocity[axis] = isnan(settings->state[3 + axis]) ? 0.0 : settings->state[3 + axis];
    }
    if (!body.name || !check_body(builder, section, error) ||
        !style_read(builder, section, settings->kind, settings->color, &body, error)) {
        return false;
    }
    if (!body_table_add(table, &body, error)) {
        return builder_blame_section(builder, section, NULL, error);
    }
    table->units[QUANTITY_MASS].has_column |= !isnan(settings->mass);
    return ((!orbits || LIST_APPEND(&table->details.orbits,
                                    (RowOrbit){row, settings->around, settings->elements})) &&
            (body_look_is_automatic(&settings->look) ||
             LIST_APPEND(&table->details.looks, (RowLook){row, settings->look}))) ||
           error_no_memory(error);
}

/* A section that seems to alter a row of the table would put a second body beside it. */
static bool check_names(const SceneBuilder *builder, size_t listed, Error *error)
{
    const BodyTable *table = &builder->scene->data->bodies;
    for (size_t row = 0; row < listed && table->rows.count > listed; row++) {
        const char *name = table->rows.items[row].name;
        if (!name[0] || string_table_find(&table->added_names, name, strlen(name)) == NO_STRING) {
            continue;
        }
        const Section *section = scene_next_section(builder->scene, "body", NULL);
        for (size_t added = listed; strcmp(table->rows.items[added].name, name) != 0; added++) {
            section = scene_next_section(builder->scene, "body", section);
        }
        error_input(error, "line %u of the table already has a body named '%.60s'",
                    table->rows.items[row].line, name);
        return builder_blame_section(builder, section, NULL, error);
    }
    return true;
}

bool system_add_bodies(SceneBuilder *builder, Error *error)
{
    BodyTable *table = &builder->scene->data->bodies;
    const size_t listed = table->rows.count;
    for (size_t i = 0; !table->units[QUANTITY_MASS].has_column && i < table->details.orbits.count;
         i++) {
        table->rows.items[table->details.orbits.items[i].row].mass = 0.0;
    }
    for (const Section *section = NULL;
         (section = scene_next_section(builder->scene, "body", section));) {
        if (!add_body(builder, section, error)) {
            return false;
        }
    }
    return check_names(builder, listed, error);
}
