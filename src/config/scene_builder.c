#include "config/scene_builder.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/scalar.h"
#include "config/builtin.h"

enum {
    MAX_SECTIONS = 10000,
    MAX_FILES = 1000000,
};

static KeyState *state_of(const Section *section, const Key *key)
{
    return &section->states[key - section->table->keys];
}

static Section *find_section(const Scene *scene, const KeyTable *table, const char *label)
{
    for (size_t i = scene->sections.count; i-- > 0;) {
        Section *section = &scene->sections.items[i];
        if (section->table == table && strcmp(section->label, label) == 0) {
            return section;
        }
    }
    return NULL;
}

static Section *add_section(Scene *scene, const KeyTable *table, const char *label, Error *error)
{
    if (scene->sections.count == MAX_SECTIONS) {
        error_input(error, "the scene is past the limit of %d sections", MAX_SECTIONS);
        return NULL;
    }
    size_t rows = 1;
    while (table->keys[rows - 1].name) {
        rows++;
    }
    /* One allocation: the values, then the states. */
    const size_t size = round_up(table->size, sizeof(KeyState));
    char *bytes = calloc(1, size + rows * sizeof(KeyState));
    if (!bytes || !LIST_RESIZE(&scene->sections, scene->sections.count + 1)) {
        free(bytes);
        error_no_memory(error);
        return NULL;
    }
    Section *section = &scene->sections.items[scene->sections.count - 1];
    *section =
        (Section){table, .values = size ? bytes : NULL, .states = (KeyState *)(bytes + size)};
    snprintf(section->label, sizeof section->label, "%s", label);
    return section;
}

bool builder_start(SceneBuilder *builder, const Schema *schema, Error *error)
{
    builder->scene->schema = schema;
    const KeyTable *table;
    for (size_t i = 0; (table = schema_table(schema, i)); i++) {
        if (!table->repeats && !add_section(builder->scene, table, "", error)) {
            return false;
        }
    }
    return true;
}

static void forget_more_bodies(Scene *scene)
{
    while (scene->more_bodies.count > 0) {
        free(scene->more_bodies.items[--scene->more_bodies.count]);
    }
}

void builder_release_scene(Scene *scene)
{
    forget_more_bodies(scene);
    free((void *)scene->more_bodies.items);
    for (size_t i = 0; i < scene->sections.count; i++) {
        const Section *section = &scene->sections.items[i];
        free(section->values ? section->values : section->states);
    }
    free(scene->sections.items);
    script_release(&scene->script);
}

static bool is_relative(const char *path)
{
    return path[0] != '\0' && path[0] != '/' && strcmp(path, "-") != 0 && !builtin_is_path(path);
}

static bool assign(SceneBuilder *builder, const Section *section, const Key *key, const char *value,
                   Origin origin, Error *error)
{
    void *values = section->values ? section->values : builder->scene;
    const bool automatic = key->automatic && strcasecmp(value, "auto") == 0;
    *state_of(section, key) = (KeyState){origin, .settled = true, .automatic = automatic};
    if (key->type == KEY_PATH && origin.line > 0 && is_relative(value)) {
        /* Longer than the field, so that a path cut short here is still refused there. */
        char path[2 * PATH_MAX];
        snprintf(path, sizeof path, "%s%s", builder->folder, value);
        return key_parse(key, path, values, error);
    }
    return automatic || key_parse(key, value, values, error);
}

/* A label runs from the first blank to the last dot, so it may hold both: [at 4.5]. */
static const Key *find_key(Scene *scene, const char *name, Section **section, Error *error)
{
    const char *blank = strchr(name, ' ');
    const char *dot = blank ? strrchr(blank, '.') : NULL;
    char plain[2 * SETTING_WORD_BYTES];
    char label[SETTING_WORD_BYTES] = "";
    if (dot) {
        snprintf(plain, sizeof plain, "%.*s%s", (int)(blank - name), name, dot);
        blank += strspn(blank, " ");
        snprintf(label, sizeof label, "%.*s", (int)(dot - blank), blank);
    }
    const KeyTable *table;
    const Key *key = schema_find(scene->schema, dot ? plain : name, &table);
    if (!key || (dot && !table->repeats)) {
        schema_refuse(scene->schema, dot && !key ? plain : name, error);
        return NULL;
    }
    *section = find_section(scene, table, label);
    *section = *section ? *section : add_section(scene, table, label, error);
    return *section ? key : NULL;
}

bool builder_add_bodies(SceneBuilder *builder, const char *path, Origin origin, Error *error)
{
    Scene *scene = builder->scene;
    char whole[PATH_MAX];
    if (scene->more_bodies.count + 1 == MAX_FILES) {
        return error_input(error, "the trajectory is past the limit of %d files", MAX_FILES);
    }
    if (snprintf(whole, sizeof whole, "%s%s",
                 origin.line > 0 && is_relative(path) ? builder->folder : "",
                 path) >= (int)sizeof whole) {
        return error_input(error, "scene.bodies is past the limit of %d bytes", PATH_MAX - 1);
    }
    char *copy = strdup(whole);
    if (!copy || !LIST_APPEND(&scene->more_bodies, copy)) {
        free(copy);
        return error_no_memory(error);
    }
    return true;
}

bool builder_set(SceneBuilder *builder, const char *name, const char *value, Origin origin,
                 Error *error)
{
    Section *section;
    const Key *key = find_key(builder->scene, name, &section, error);
    if (!key) {
        return builder_blame(builder, origin, error);
    }
    const size_t earlier_line = state_of(section, key)->origin.line;
    if (strcmp(key->name, "scene.bodies") == 0) {
        if (origin.line > 0 && earlier_line > 0) {
            return builder_add_bodies(builder, value, origin, error) ||
                   builder_blame(builder, origin, error);
        }
        forget_more_bodies(builder->scene);
    }
    if (origin.line > 0 && earlier_line > 0) {
        error_input(error, "%s is given twice: also on line %zu", key->name, earlier_line);
        return builder_blame(builder, origin, error);
    }
    builder->overridden |= origin.argument != NULL;
    return assign(builder, section, key, value, origin, error) ||
           builder_blame(builder, origin, error);
}

static void assign_default(SceneBuilder *builder, const Section *section, const Key *key)
{
    const char *value = key->fallback;
    const KeyDefault *row = builder->scene->schema->models[builder->scene->model]->defaults;
    for (; row && row->name; row++) {
        value = strcmp(row->name, key->name) == 0 ? row->value : value;
    }
    Error error;
    const bool valid = assign(builder, section, key, value, (Origin){0}, &error);
    assert(valid);
    (void)valid;
}

static bool complete_script(SceneBuilder *builder, Error *error)
{
    Scene *scene = builder->scene;
    Script *script = &scene->script;
    for (size_t i = 0; i < script->cues.count; i++) {
        const Cue *cue = &script->cues.items[i];
        if (cue->kind == CUE_SET && !scene_reads(scene, cue->key->name)) {
            error_input(error, "the %s model does not read %s",
                        scene->schema->model_names[scene->model], cue->key->name);
            return builder_blame(builder, (Origin){.line = cue->line}, error);
        }
    }
    script_sort(script);
    return true;
}

bool builder_complete(SceneBuilder *builder, Error *error)
{
    Scene *scene = builder->scene;
    const Schema *schema = scene->schema;
    /* A file was written for its own model, not for one that --set swaps in. */
    const bool model_swapped = builder_key(builder, "scene.model")->origin.argument != NULL;
    for (size_t i = 0; i < scene->sections.count; i++) {
        const Section *section = &scene->sections.items[i];
        for (const Key *key = section->table->keys; key->name; key++) {
            const KeyState state = *state_of(section, key);
            const bool given = state.origin.argument || (state.origin.line > 0 && !model_swapped);
            if (given && !schema_reads(schema, scene->model, section->table, key)) {
                error_input(error, "the %s model does not read %s",
                            schema->model_names[scene->model], key->name);
                return builder_blame(builder, state.origin, error);
            }
            if (!state.settled) {
                assign_default(builder, section, key);
            }
        }
        scene->own =
            section->table == schema->models[scene->model]->tables ? section->values : scene->own;
    }
    return complete_script(builder, error);
}

KeyState *builder_key(const SceneBuilder *builder, const char *name)
{
    const KeyTable *table;
    const Key *key = schema_find(builder->scene->schema, name, &table);
    return state_of(find_section(builder->scene, table, ""), key);
}

void builder_fall_back(SceneBuilder *builder, const char *name)
{
    const KeyTable *table;
    const Key *key = schema_find(builder->scene->schema, name, &table);
    if (builder_key(builder, name)->automatic) {
        assign_default(builder, find_section(builder->scene, table, ""), key);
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
