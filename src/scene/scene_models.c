#include "scene/scene_models.h"

#include "scene/gravity_auto.h"

const char *const model_names[] = {[MODEL_GRAVITY] = "gravity", NULL};

static const KeyDefault gravity_defaults[] = {
    {"scene.count", "36"},
    {"scene.dimensions", "2"},
    {0},
};

const SceneModel scene_models[] = {
    [MODEL_GRAVITY] = {gravity_keys, gravity_defaults, gravity_auto_resolve},
};
