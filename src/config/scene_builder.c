#include "config/scene_builder.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "config/builtin.h"
#include "config/key_value.h"
#include "models/registry.h"

bool builder_init(SceneBuilder *builder, const char *file, Error *error)
{
    size_t key_count = 1;
    while (key_at(key_count)) {
        key_count++;
    }
    *builder = (SceneBuilder){.file = file};
    builder->scene = calloc(1, sizeof *builder->scene);
    builder->keys = calloc(key_count, sizeof *builder->keys);
    return (builder->scene && builder->keys) || error_no_memory(error);
}

void builder_release(SceneBuilder *builder)
{
    scene_destroy(builder->scene);
    free(builder->keys);
}

static bool is_relative(const char *path)
{
    return path[0] != '\0' && path[0] != '/' && strcmp(path, "-") != 0 && !builtin_is_path(path);
}

static bool assign(SceneBuilder *builder, size_t index, const char *value, Origin origin,
                   Error *error)
{
    const Key *key = key_at(index);
    const bool automatic = key->automatic && strcasecmp(value, "auto") == 0;
    builder->keys[index] = (KeyState){origin, .settled = true, .automatic = automatic};
    if (key->type == KEY_PATH && origin.line > 0 && is_relative(value)) {
        /* Longer than the field, so that a path cut short here is still refused there. */
        char path[2 * PATH_MAX];
        snprintf(path, sizeof path, "%s%s", builder->folder, value);
        return key_parse(key, path, builder->scene, error);
    }
    return automatic || key_parse(key, value, builder->scene, error);
}

bool builder_set(SceneBuilder *builder, const char *name, const char *value, Origin origin,
                 Error *error)
{
    size_t index;
    if (!key_find(name, &index, error)) {
        return builder_blame(builder, origin, error);
    }
    const size_t earlier_line = builder->keys[index].origin.line;
    if (origin.line > 0 && earlier_line > 0) {
        error_input(error, "%s is given twice: also on line %zu", key_at(index)->name,
                    earlier_line);
        return builder_blame(builder, origin, error);
    }
    return assign(builder, index, value, origin, error) || builder_blame(builder, origin, error);
}

static void assign_default(SceneBuilder *builder, size_t index)
{
    const Key *key = key_at(index);
    const char *value = key->fallback;
    for (const KeyDefault *row = scene_models[builder->scene->model]->defaults; row->name; row++) {
        if (strcmp(row->name, key->name) == 0) {
            value = row->value;
        }
    }
    Error error;
    const bool valid = assign(builder, index, value, (Origin){0}, &error);
    assert(valid);
    (void)valid;
}

void builder_fill_defaults(SceneBuilder *builder)
{
    for (size_t i = 0; key_at(i); i++) {
        if (!builder->keys[i].settled) {
            assign_default(builder, i);
        }
    }
}

bool builder_check_keys_read(const SceneBuilder *builder, Error *error)
{
    /* A file was written for its own model, not for one that --set swaps in. */
    const bool model_swapped = builder_key(builder, "scene.model")->origin.argument != NULL;
    const ModelKind model = builder->scene->model;
    for (size_t i = 0; key_at(i); i++) {
        const Origin origin = builder->keys[i].origin;
        const bool given = origin.argument || (origin.line > 0 && !model_swapped);
        if (given && !scene_model_reads(model, key_at(i))) {
            error_input(error, "the %s model does not read %s", model_names[model],
                        key_at(i)->name);
            return builder_blame(builder, origin, error);
        }
    }
    return true;
}

KeyState *builder_key(const SceneBuilder *builder, const char *name)
{
    size_t index = 0;
    while (strcmp(key_at(index)->name, name) != 0) {
        index++;
    }
    return &builder->keys[index];
}

void builder_fall_back(SceneBuilder *builder, const char *name)
{
    const KeyState *key = builder_key(builder, name);
    if (key->automatic) {
        assign_default(builder, (size_t)(key - builder->keys));
    }
}

bool builder_blame(const SceneBuilder *builder, Origin origin, Error *error)
{
    if (!origin.argument) {
        return error_locate(error, builder->file, origin.line);
    }
    char place[ERROR_MESSAGE_BYTES];
    snprintf(place, sizeof place, "--set %.100s", origin.argument);
    return error_locate(error, place, 0);
}

bool builder_blame_key(const SceneBuilder *builder, const char *name, Error *error)
{
    return builder_blame(builder, builder_key(builder, name)->origin, error);
}
