/* What loading a scene needs to know of each model. Both arrays are indexed by ModelKind. */
#ifndef GRAVITTY_MODELS_REGISTRY_H
#define GRAVITTY_MODELS_REGISTRY_H

#include "config/key.h"
#include "config/scene_builder.h"

typedef struct KeyDefault {
    const char *name;
    const char *value;
} KeyDefault;

typedef struct SceneModel {
    const Key *keys;            /* Its own sections. */
    const KeyDefault *defaults; /* Where it differs from common_keys; ends with a NULL name. */

    /* Lists of names that end with NULL; either may be left out. A key that the model does not
     * read is not printed, and is refused when given. */
    const char *const *borrowed; /* Other models' keys that it reads too. */
    const char *const *unread;   /* Common keys that it has no use for. */

    bool sheds_table; /* Once created, the model reads a table through body_table_tag alone. */

    /* Turns each "auto" that is left into a number, once any table has been read. */
    bool (*resolve)(SceneBuilder *builder, Error *error);
    /* Frees what `resolve` put in the scene, if it got that far. May be NULL. */
    void (*release)(Scene *scene);
} SceneModel;

#define DECLARE_SCENE_MODEL(kind, name) extern const SceneModel name##_scene;
FOR_EACH_MODEL(DECLARE_SCENE_MODEL)

extern const char *const model_names[]; /* NULL-terminated. */
extern const SceneModel *const scene_models[];

bool scene_model_reads(ModelKind kind, const Key *key);

#endif
