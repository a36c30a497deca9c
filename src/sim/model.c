#include "sim/model.h"

#define MODEL_TYPE(kind, name) [kind] = &name##_model,
static const ModelType *const model_types[] = {FOR_EACH_MODEL(MODEL_TYPE)};

Model *model_create(const ModelConfig *config, Error *error)
{
    const ModelType *type = model_types[config->scene->model];
    Model *model = type->create(config, error);
    if (model) {
        model->type = type;
    }
    return model;
}

bool model_tick(Model *model, Error *error)
{
    if (!model->type->tick(model, error)) {
        return false;
    }
    model->ticks += !model->type->recorded && !model->waiting;
    return true;
}

bool model_apply(Model *model, const Command *command, Error *error)
{
    return model->type->apply(model, command, error);
}

bool model_fill(Model *model, SnapshotParts parts, Snapshot *snapshot, Error *error)
{
    snapshot_clear(snapshot);
    snapshot->tick = model->ticks;
    return model->type->fill(model, parts, snapshot, error);
}

void model_destroy(Model *model)
{
    if (model) {
        model->type->destroy(model);
    }
}
