#include "models/registry.h"

#include <string.h>

#define MODEL_NAME(kind, name) [kind] = #name,
const char *const model_names[] = {FOR_EACH_MODEL(MODEL_NAME) NULL};

#define SCENE_MODEL(kind, name) [kind] = &name##_scene,
const SceneModel *const scene_models[] = {FOR_EACH_MODEL(SCENE_MODEL)};

static bool has_row(const Key *rows, const Key *key)
{
    while (rows->name && rows != key) {
        rows++;
    }
    return rows == key;
}

static bool is_listed(const char *const *names, const Key *key)
{
    for (; names && *names; names++) {
        if (strcmp(*names, key->name) == 0) {
            return true;
        }
    }
    return false;
}

bool scene_model_reads(ModelKind kind, const Key *key)
{
    const SceneModel *model = scene_models[kind];
    return has_row(model->keys, key) || is_listed(model->borrowed, key) ||
           (has_row(common_keys, key) && !is_listed(model->unread, key));
}
