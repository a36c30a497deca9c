#include "models/gravity/corotation.h"

#include <string.h>
#include <strings.h>

#include "models/gravity/settings.h"

uint32_t corotation_find(const Scene *scene)
{
    const char *name = system_settings(scene)->corotate;
    const TableBodyList *rows = &scene->data->bodies.rows;
    uint32_t found = NO_COROTATION;
    for (uint32_t row = 0; name[0] && row < rows->count; row++) {
        if (strcmp(rows->items[row].name, name) == 0) {
            return row;
        }
        found = strcasecmp(rows->items[row].name, name) == 0 ? row : found;
    }
    return found;
}

bool corotation_check(const SceneBuilder *builder, Error *error)
{
    const Scene *scene = builder->scene;
    const char *name = system_settings(scene)->corotate;
    if (!name[0] || scene->state_path[0] || corotation_find(scene) != NO_COROTATION) {
        return true;
    }
    error_input(error, "system.corotate: no body is named '%.60s'", name);
    return builder_blame_key(builder, "system.corotate", error);
}

void corotation_turn(Stage *stage, const ParticleData *data, uint32_t id, double time)
{
    const size_t body = id == NO_COROTATION ? data->count : particle_find(data, id);
    if (body == data->count) {
        return;
    }
    const Vector outward =
        vector_subtract(particle_position(data, body), stage_origin_at(stage, time));
    stage->axes[1] = vector_direction(vector_cross(stage->axes[2], outward), stage->axes[1]);
    stage->axes[0] = vector_cross(stage->axes[1], stage->axes[2]);
}
