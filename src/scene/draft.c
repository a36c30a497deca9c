#include "scene/draft.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "scene/builtin.h"
#include "scene/key_value.h"
#include "scene/scene_models.h"

bool draft_init(Draft *draft, const char *file, Error *error)
{
    size_t key_count = 1;
    while (key_at(key_count)) {
        key_count++;
    }
    *draft = (Draft){.file = file};
    draft->scene = calloc(1, sizeof *draft->scene);
    draft->keys = calloc(key_count, sizeof *draft->keys);
    return (draft->scene && draft->keys) || error_no_memory(error);
}

void draft_release(Draft *draft)
{
    scene_destroy(draft->scene);
    free(draft->keys);
}

static bool is_relative(const char *path)
{
    return path[0] != '\0' && path[0] != '/' && strcmp(path, "-") != 0 && !builtin_is_path(path);
}

static bool assign(Draft *draft, size_t index, const char *value, Origin origin, Error *error)
{
    const Key *key = key_at(index);
    const bool automatic = key->automatic && strcasecmp(value, "auto") == 0;
    draft->keys[index] = (DraftKey){origin, .settled = true, .automatic = automatic};
    if (key->type == KEY_PATH && origin.line > 0 && is_relative(value)) {
        /* Longer than the field, so that a path cut short here is still refused there. */
        char path[2 * PATH_MAX];
        snprintf(path, sizeof path, "%s%s", draft->folder, value);
        return key_parse(key, path, draft->scene, error);
    }
    return automatic || key_parse(key, value, draft->scene, error);
}

bool draft_set(Draft *draft, const char *name, const char *value, Origin origin, Error *error)
{
    size_t index;
    if (!key_find(name, &index, error)) {
        return draft_blame(draft, origin, error);
    }
    const size_t earlier_line = draft->keys[index].origin.line;
    if (origin.line > 0 && earlier_line > 0) {
        error_input(error, "%s is given twice: also on line %zu", key_at(index)->name,
                    earlier_line);
        return draft_blame(draft, origin, error);
    }
    return assign(draft, index, value, origin, error) || draft_blame(draft, origin, error);
}

static void assign_default(Draft *draft, size_t index)
{
    const Key *key = key_at(index);
    const char *value = key->fallback;
    for (const KeyDefault *row = scene_models[draft->scene->model]->defaults; row->name; row++) {
        if (strcmp(row->name, key->name) == 0) {
            value = row->value;
        }
    }
    Error error;
    const bool valid = assign(draft, index, value, (Origin){0}, &error);
    assert(valid);
    (void)valid;
}

void draft_fill_defaults(Draft *draft)
{
    for (size_t i = 0; key_at(i); i++) {
        if (!draft->keys[i].settled) {
            assign_default(draft, i);
        }
    }
}

bool draft_check_keys_read(const Draft *draft, Error *error)
{
    /* A file was written for its own model, not for one that --set swaps in. */
    const bool model_swapped = draft_key(draft, "scene.model")->origin.argument != NULL;
    const ModelKind model = draft->scene->model;
    for (size_t i = 0; key_at(i); i++) {
        const Origin origin = draft->keys[i].origin;
        const bool given = origin.argument || (origin.line > 0 && !model_swapped);
        if (given && !scene_model_reads(model, key_at(i))) {
            error_input(error, "the %s model does not read %s", model_names[model],
                        key_at(i)->name);
            return draft_blame(draft, origin, error);
        }
    }
    return true;
}

DraftKey *draft_key(const Draft *draft, const char *name)
{
    size_t index = 0;
    while (strcmp(key_at(index)->name, name) != 0) {
        index++;
    }
    return &draft->keys[index];
}

void draft_fall_back(Draft *draft, const char *name)
{
    const DraftKey *key = draft_key(draft, name);
    if (key->automatic) {
        assign_default(draft, (size_t)(key - draft->keys));
    }
}

bool draft_blame(const Draft *draft, Origin origin, Error *error)
{
    if (!origin.argument) {
        return error_locate(error, draft->file, origin.line);
    }
    char place[ERROR_MESSAGE_BYTES];
    snprintf(place, sizeof place, "--set %.100s", origin.argument);
    return error_locate(error, place, 0);
}

bool draft_blame_key(const Draft *draft, const char *name, Error *error)
{
    return draft_blame(draft, draft_key(draft, name)->origin, error);
}
