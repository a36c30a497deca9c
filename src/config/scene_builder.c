#include "config/scene_builder.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "config/builtin.h"

enum {
    MAX_FILES = 1000000
};

bool builder_start(SceneBuilder *builder, const Schema *schema, Error *error)
{
    builder->scene->schema = schema;
    const KeyTable *table;
    for (size_t i = 0; (table = schema_table(schema, i)); i++) {
        if (!table->repeats && !section_add(builder->scene, table, "", error)) {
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

static bool assign(SceneBuilder *builder, const Section *section, const Key *key, const char *value,
                   Origin origin, Error *error)
{
    void *values = section->values ? section->values : builder->scene;
    const bool automatic = key->automatic && strcasecmp(value, "auto") == 0;
    *section_key_state(section, key) = (KeyState){origin, .settled = true, .automatic = automatic};
    if (key->type == KEY_PATH && origin.line > 0 && path_is_relative(value)) {
        /* Longer than the field, so that a path cut short here is still refused there. */
        char path[2 * PATH_MAX];
        snprintf(path, sizeof path, "%s%s", builder->folder, value);
        return key_parse(key, path, values, error);
    }
    return automatic || key_parse(key, value, values, error);
}

bool builder_add_bodies(SceneBuilder *builder, const char *path, Origin origin, Error *error)
{
    Scene *scene = builder->scene;
    char whole[PATH_MAX];
    if (scene->more_bodies.count + 1 == MAX_FILES) {
        return error_input(error, "the trajectory is past the limit of %d files", MAX_FILES);
    }
    if (snprintf(whole, sizeof whole, "%s%s",
                 origin.line > 0 && path_is_relative(path) ? builder->folder : "",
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

bool builder_open_section(SceneBuilder *builder, const char *heading, Origin origin,
                          Section **section, Error *error)
{
    heading += strspn(heading, " \t");
    return section_open(builder->scene, heading, strcspn(heading, "]"), origin, section, error) ||
           builder_blame(builder, origin, error);
}

static bool set_once(SceneBuilder *builder, const Section *section, const Key *key,
                     const char *value, Origin origin, Error *error)
{
    const size_t earlier_line = section_key_state(section, key)->origin.line;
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

bool builder_set_in(SceneBuilder *builder, Section *section, const char *name, const char *value,
                    Origin origin, Error *error)
{
    const Key *key = section_find_key(section, name);
    if (key) {
        return set_once(builder, section, key, value, origin, error);
    }
    section_refuse_key(section, name, error);
    return builder_blame(builder, origin, error);
}

/* A label runs from the first blank to the last dot, so it may hold both: "body C 1.5.mass". */
bool builder_set(SceneBuilder *builder, const char *name, const char *value, Origin origin,
                 Error *error)
{
    Scene *scene = builder->scene;
    const char *dot = strrchr(name, '.');
    Section *section = NULL;
    if (dot && !section_open(scene, name, (size_t)(dot - name), origin, &section, error)) {
        return builder_blame(builder, origin, error);
    }
    if (section) {
        return builder_set_in(builder, section, dot + 1, value, origin, error);
    }
    const KeyTable *table;
    const Key *key = schema_find(scene->schema, name, &table);
    if (!key) {
        schema_refuse(scene->schema, name, error);
        return builder_blame(builder, origin, error);
    }
    return set_once(builder, section_find(scene, table, ""), key, value, origin, error);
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

/* A section that repeats belongs to one model, which the file may have forgotten to name. */
static void refuse_unread(const Scene *scene, const KeyTable *table, const Key *key, Error *error)
{
    const char *const *names = scene->schema->model_names;
    size_t owner = 0;
    while (names[owner] && !(table->repeats && schema_reads(scene->schema, owner, table, key))) {
        owner++;
    }
    error_input(error, "the %s model does not read %s%s%s", names[scene->model], key->name,
                names[owner] ? ", which needs scene.model = " : "",
                names[owner] ? names[owner] : "");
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
            const KeyState state = *section_key_state(section, key);
            const bool given = state.origin.argument || (state.origin.line > 0 && !model_swapped);
            if (given && !schema_reads(schema, scene->model, section->table, key)) {
                refuse_unread(scene, section->table, key, error);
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
    return section_key_state(section_find(builder->scene, table, ""), key);
}

void builder_fall_back(SceneBuilder *builder, const char *name)
{
    const KeyTable *table;
    const Key *key = schema_find(builder->scene->schema, name, &table);
    if (builder_key(builder, name)->automatic) {
        assign_default(builder, section_find(builder->scene, table, ""), key);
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

bool builder_blame_section(const SceneBuilder *builder, const Section *section, const char *name,
                           Error *error)
{
    const bool stated = name && section_states(section, name);
    return builder_blame(builder, stated ? section_key(section, name)->origin : section->origin,
                         error);
}
