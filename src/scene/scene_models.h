/* What loading a scene needs to know of each model. Both arrays are indexed by ModelKind. */
#ifndef GRAVITTY_SCENE_SCENE_MODELS_H
#define GRAVITTY_SCENE_SCENE_MODELS_H

#include "scene/draft.h"
#include "scene/key.h"

typedef struct KeyDefault {
    const char *name;
    const char *value;
} KeyDefault;

typedef struct SceneModel {
    const Key *keys;            /* Its own sections. */
    const KeyDefault *defaults; /* Where it differs from common_keys; ends with a NULL name. */

    /* Turns each "auto" that is left into a number, once any table has been read. */
    bool (*resolve)(Draft *draft, Error *error);
} SceneModel;

extern const char *const model_names[]; /* NULL-terminated. */
extern const SceneModel scene_models[];

#endif
