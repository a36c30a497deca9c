#include "scene/scene_models.h"

#define MODEL_NAME(kind, name) [kind] = #name,
const char *const model_names[] = {FOR_EACH_MODEL(MODEL_NAME) NULL};

#define SCENE_MODEL(kind, name) [kind] = &name##_scene,
const SceneModel *const scene_models[] = {FOR_EACH_MODEL(SCENE_MODEL)};
