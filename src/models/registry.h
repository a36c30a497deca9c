/* The one list of models. Each has a `name_scene`, which holds its keys, and a `name_model`. */
#ifndef GRAVITTY_MODELS_REGISTRY_H
#define GRAVITTY_MODELS_REGISTRY_H

#include "config/schema.h"
#include "config/settings.h"

/* clang-format off */
#define FOR_EACH_MODEL(row)     \
    row(MODEL_GRAVITY, gravity) \
    row(MODEL_REPEL, repel)     \
    row(MODEL_IMPACT, impact)   \
    row(MODEL_FLUID, fluid)     \
    row(MODEL_REPLAY, replay)
/* clang-format on */

#define MODEL_KIND(kind, name) kind,
typedef enum ModelKind {
    FOR_EACH_MODEL(MODEL_KIND)
} ModelKind;

#define DECLARE_SCENE_MODEL(kind, name) extern const SceneModel name##_scene;
FOR_EACH_MODEL(DECLARE_SCENE_MODEL)

/* The values of look.plot, up to a NULL. A model that adds a column to --stats adds it here too. */
extern const char *const plot_columns[MAX_PLOT_COLUMNS];

extern const Schema scene_schema;

#endif
