#include "models/model.h"

#include <stdlib.h>
#include <string.h>

#define MODEL_TYPE(kind, name) [kind] = &name##_model,
static const ModelType *const model_types[] = {FOR_EACH_MODEL(MODEL_TYPE)};

Model *model_create(const ModelConfig *config, Error *error)
{
    const ModelType *type = model_types[config->scene->model];
    Model *model = calloc(1, type->bytes);
    if (model) {
        *model = (Model){.type = type, .measured = config->measured};
    }
    if (!(model ? type->start(model, config, error) : error_no_memory(error))) {
        model_destroy(model);
        return NULL;
    }
    return model;
}

static bool take_baseline(Model *model, Error *error)
{
    if (!model->measured || model->baseline.known) {
        return true;
    }
    Snapshot snapshot = {0};
    const bool filled = model_fill(model, SNAPSHOT_MEASURES, &snapshot, error);
    snapshot_release(&snapshot);
    return filled;
}

bool model_tick(Model *model, Error *error)
{
    if (!take_baseline(model, error) || !model->type->tick(model, error)) {
        return false;
    }
    model->ticks += !model->type->recorded && !model->waiting;
    return true;
}

bool model_apply(Model *model, const Action *action, Error *error)
{
    const Binding *binding = binding_named(model->type->bindings, action->name);
    if (!binding || !binding->to_model) {
        return true;
    }
    /* The drift is counted from the user's last touch, and in a recording from its first frame. */
    if (model->type->recorded) {
        return take_baseline(model, error) && binding->to_model(model, action, error);
    }
    model->baseline.known &= action->phase == DRAG_BEGIN || action->phase == DRAG_MOVE ||
                             strcmp(action->name, "resize") == 0 ||
                             strcmp(action->name, "window") == 0;
    return binding->to_model(model, action, error);
}

bool model_fill(Model *model, SnapshotParts parts, Snapshot *snapshot, Error *error)
{
    snapshot_clear(snapshot);
    snapshot->tick = model->ticks;
    if (!model->type->fill(model, parts, snapshot, error)) {
        return false;
    }
    if (parts & SNAPSHOT_MEASURES) {
        snapshot->drift = drift_of(&model->baseline, snapshot->energy, 0.0);
    }
    return true;
}

void model_destroy(Model *model)
{
    if (model) {
        model->type->release(model);
    }
    free(model);
}
