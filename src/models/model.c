#include "models/model.h"

#define MODEL_TYPE(kind, name) [kind] = &name##_model,
static const ModelType *const model_types[] = {FOR_EACH_MODEL(MODEL_TYPE)};

Model *model_create(const ModelConfig *config, Error *error)
{
    const ModelType *type = model_types[config->scene->model];
    Model *model = type->create(config, error);
    if (model) {
        model->type = type;
        model->measured = config->measured;
    }
    return model;
}

static bool take_baseline(Model *model, Error *error)
{
    Snapshot snapshot = {0};
    const bool filled = model_fill(model, SNAPSHOT_MEASURES, &snapshot, error);
    snapshot_release(&snapshot);
    return filled;
}

bool model_tick(Model *model, Error *error)
{
    if ((model->measured && !model->baseline.known && !take_baseline(model, error)) ||
        !model->type->tick(model, error)) {
        return false;
    }
    model->ticks += !model->type->recorded && !model->waiting;
    return true;
}

static bool is_touch(const Command *command)
{
    const CommandKind kind = command->kind;
    return kind == COMMAND_THROW || kind == COMMAND_GRAB
               ? command->phase == DRAG_END
               : kind != COMMAND_RESHAPE && kind != COMMAND_STEP && kind != COMMAND_SEEK;
}

bool model_apply(Model *model, const Command *command, Error *error)
{
    model->baseline.known &= !is_touch(command);
    return model->type->apply(model, command, error);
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
        model->type->destroy(model);
    }
}
