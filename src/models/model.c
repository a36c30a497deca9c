#include "models/model.h"

#include <stdlib.h>
#include <string.h>

#include "config/scene_builder.h"
#include "view/inspect/readout.h"

#define MODEL_TYPE(kind, name) [kind] = &name##_model,
static const ModelType *const model_types[] = {FOR_EACH_MODEL(MODEL_TYPE)};

/* A recording may have no particles yet. Its columns are then checked when they come. */
static bool check_where(Model *model, Error *error)
{
    const char *text = model->scene->select.where;
    ParticleData data;
    return text[0] == '\0' ||
           (model->type->describe(model, false, &data, error) &&
            (data.count > 0 ? filter_compile(&model->selection.filter, text, &data, error)
                            : where_parse(text, &(Where){.count = 0}, error)));
}

static bool check_picks(const Model *model, Error *error)
{
    return picks_parse(model->scene->select.pick, &(Picks){.count = 0}, error);
}

static bool blame(const Model *model, const char *key, Error *error)
{
    Scene scene = *model->scene;
    return builder_blame_key(
        &(SceneBuilder){&scene, .file = scene.file[0] ? scene.file : scene.name}, key, error);
}

Model *model_create(const ModelConfig *config, Error *error)
{
    const ModelType *type = model_types[config->scene->model];
    Model *model = calloc(1, type->bytes);
    if (!model) {
        error_no_memory(error);
        return NULL;
    }
    *model = (Model){.type = type,
                     .measured = config->measured,
                     .scene = config->scene,
                     .selection.pool = config->compute.pool};
    if (!type->start(model, config, error) ||
        !(check_where(model, error) || blame(model, "select.where", error)) ||
        !(check_picks(model, error) || blame(model, "select.pick", error))) {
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

static bool reads_extras(const Filter *filter)
{
    bool reads = false;
    for (size_t i = 0; i < filter->where.count; i++) {
        reads |= filter->operands[i].channel.column >= STANDARD_COLUMNS;
    }
    return reads;
}

static bool fill_selected(Model *model, SnapshotParts parts, Snapshot *snapshot, Error *error)
{
    const SelectSettings *select = &model->scene->select;
    Selection *selection = &model->selection;
    Picks picks;
    if (!picks_parse(select->pick, &picks, error)) {
        return false;
    }
    const bool hides = select_hides(select);
    const bool reads = (parts & SNAPSHOT_PICTURE) && (picks.count > 0 || selection->pointed.is_set);
    const bool derived = reads || strcmp(selection->filter.source, select->where) != 0 ||
                         reads_extras(&selection->filter);
    ParticleData data = {0};
    if (((hides || reads) && !model->type->describe(model, derived, &data, error)) ||
        (hides && data.count > 0 && !selection_mark(selection, select, &data, snapshot, error)) ||
        !model->type->fill(model, parts, snapshot, error)) {
        return false;
    }
    if (snapshot->is_selected) {
        filter_warn_if_empty(&selection->filter, &data, model->scene->warnings);
    }
    if (reads && data.count > 0) {
        readout_add(&picks, selection->pointed, &data, snapshot);
    }
    return !snapshot->is_selected || selection_prune(selection, snapshot) || error_no_memory(error);
}

bool model_fill(Model *model, SnapshotParts parts, Snapshot *snapshot, Error *error)
{
    snapshot_clear(snapshot);
    model->filling = parts;
    snapshot->tick = model->ticks;
    snapshot->colormap = model->scene->look.colormap;
    if (!(parts & SNAPSHOT_SELECTED ? fill_selected : model->type->fill)(model, parts, snapshot,
                                                                         error)) {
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
        selection_release(&model->selection);
    }
    free(model);
}

static bool retune(Model *model, Scene *scene, const Key *key, const Scene *before, Error *error)
{
    const Model was = *model;
    if (!model->type->retune(model, scene, &(KeyChange){key->name, before}, error)) {
        scene_revert(scene, key, before);
        return false;
    }
    if (scene->time.dt != before->time.dt || scene->time.substeps != before->time.substeps) {
        model->epoch = model_time(&was, before);
        model->steps = 0;
    }
    model->baseline.known &= model->type->recorded || key_is_in(key, "look");
    return true;
}

bool model_change(Model *model, Scene *scene, const char *name, const char *value, Error *error)
{
    const KeyTable *table;
    const Key *key = schema_find(scene->schema, name, &table);
    if (key && key_is_in(key, "select")) {
        const SelectSettings before = scene->select;
        const bool changed = scene_change(scene, name, value, error) && check_where(model, error) &&
                             check_picks(model, error);
        scene->select = changed ? scene->select : before;
        return changed;
    }
    if (!key || (key_is_of_picture(key) && strcmp(key->name, "look.color_by") != 0)) {
        return scene_change(scene, name, value, error);
    }
    SceneCopy before = {0};
    const bool changed = (scene_copy(&before, scene) || error_no_memory(error)) &&
                         scene_change(scene, name, value, error) &&
                         retune(model, scene, key, &before.scene, error);
    free(before.own.items);
    return changed;
}

/* A sum, since a table's rows may be put in another order. Adding 0 turns -0 into 0. */
static uint32_t add_place(uint32_t sum, const double position[3])
{
    for (size_t axis = 0; axis < 3; axis++) {
        const double value = position[axis] + 0.0;
        uint64_t bits;
        memcpy(&bits, &value, sizeof bits);
        sum += (uint32_t)((bits * 0x9E3779B97F4A7C15U) >> 32);
    }
    return sum;
}

/* Returns false, having changed nothing, if the state is that of other bodies than these. */
static bool transfer(Model *model, const Scene *scene, uint32_t places, StateFile *file)
{
    state_begin(file, scene->schema->model_names[scene->model]);
    const bool matches = state_count(file, places, UINT32_MAX) == places;
    if (!matches && !file->failed && scene_reads(scene, "scene.bodies")) {
        return false;
    }
    double dt = scene->time.dt;
    state_line(file, "clock");
    const uint64_t age = state_count(file, model_age(model), UINT64_MAX / 2);
    model->earlier_ticks = age - model->ticks;
    model->steps = state_count(file, model->steps, UINT64_MAX / 2);
    state_real(file, &dt);
    state_real(file, &model->epoch);
    const size_t substeps = state_count(file, scene->time.substeps, SIZE_MAX);
    if (dt != scene->time.dt || substeps != scene->time.substeps) {
        model->epoch += (double)model->steps * dt;
        model->steps = 0;
    }
    if (!file->failed) {
        model->type->transfer(model, file);
    }
    state_end(file);
    return true;
}

bool model_save(Model *model, const Scene *scene, const BodyRecordList *records, Buffer *text,
                Error *error)
{
    uint32_t places = 0;
    for (size_t i = 0; i < records->count; i++) {
        places = add_place(places, records->items[i].position);
    }
    StateFile file = {.text = text, .error = error};
    transfer(model, scene, places, &file);
    return !file.failed;
}

bool model_resume(Model *model, const Scene *scene, Error *error)
{
    if (!scene->state_path[0]) {
        return true;
    }
    const TableBodyList *rows = &scene->data->bodies.rows;
    uint32_t places = 0;
    for (size_t i = 0; i < rows->count; i++) {
        places = add_place(places, rows->items[i].position);
    }
    StateFile file = {.reader = line_reader_open(scene->state_path, error), .error = error};
    if (!file.reader) {
        return false;
    }
    if (!transfer(model, scene, places, &file)) {
        warnings_add(
            scene->warnings,
            "the bodies are not where %s left them, so they start anew, with the clock at 0",
            scene->state_path);
    }
    line_reader_close(file.reader);
    return !file.failed;
}
