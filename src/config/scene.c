#include "config/scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "config/builtin.h"
#include "config/quoting.h"

bool scene_reads(const Scene *scene, const char *name)
{
    const KeyTable *table;
    const Key *key = schema_find(scene->schema, name, &table);
    return schema_reads(scene->schema, scene->model, table, key);
}

const Section *scene_next_section(const Scene *scene, const char *name, const Section *previous)
{
    for (size_t i = previous ? (size_t)(previous - scene->sections.items) + 1 : 0;
         i < scene->sections.count; i++) {
        const Section *section = &scene->sections.items[i];
        if (section->table->repeats && key_is_in(section->table->keys, name)) {
            return section;
        }
    }
    return NULL;
}

const void *scene_field(const Scene *scene, const Key *key)
{
    const KeyTable *table;
    schema_find(scene->schema, key->name, &table);
    if (table->repeats || !schema_reads(scene->schema, scene->model, table, key)) {
        return NULL;
    }
    return (const char *)(table->size ? scene->own : scene) + key->offset;
}

void scene_value(const Scene *scene, const Key *key, char *text, size_t room)
{
    const char *field = scene_field(scene, key);
    if (key->type == KEY_WORD || key->type == KEY_TEXT || key->type == KEY_PATH) {
        snprintf(text, room, "%s", field);
        return;
    }
    Buffer value = {0};
    key_print(key, field - key->offset, &value);
    snprintf(text, room, "%.*s", (int)value.length, value.bytes ? (char *)value.bytes : "");
    buffer_release(&value);
}

bool key_needs_restart(const Key *key, const char *value)
{
    return !key->live || (key->automatic && strcasecmp(value, "auto") == 0);
}

bool scene_copy(SceneCopy *copy, const Scene *scene)
{
    const size_t size = scene->schema->models[scene->model]->tables[0].size;
    if (!LIST_RESIZE(&copy->own, size)) {
        return false;
    }
    copy->scene = *scene;
    copy->scene.own = memcpy(copy->own.items, scene->own, size);
    return true;
}

void scene_revert(Scene *scene, const Key *key, const Scene *before)
{
    const KeyTable *table;
    schema_find(scene->schema, key->name, &table);
    memcpy((char *)(table->size ? scene->own : scene) + key->offset, scene_field(before, key),
           key_bytes(key));
}

bool scene_change(Scene *scene, const char *name, const char *value, Error *error)
{
    const KeyTable *table;
    const Key *key = schema_find(scene->schema, name, &table);
    if (!key) {
        return schema_refuse(scene->schema, name, error);
    }
    if (!scene_reads(scene, name)) {
        return error_input(error, "the %s model does not read %s",
                           scene->schema->model_names[scene->model], key->name);
    }
    if (table->repeats || key_needs_restart(key, value)) {
        return error_input(error, "%s cannot %s while this scene runs", key->name,
                           key->live ? "become auto" : "change");
    }
    return key_parse(key, value, table->size ? scene->own : scene, error);
}

void scene_print_value(const Scene *scene, const char *name, Buffer *text)
{
    const KeyTable *table;
    const Key *key = schema_find(scene->schema, name, &table);
    key_print(key, table->size ? scene->own : scene, text);
}

void scene_restore_value(Scene *scene, const char *name, const char *printed)
{
    const KeyTable *table;
    const Key *key = schema_find(scene->schema, name, &table);
    Error error;
    char *copy = strdup(printed);
    const char *value = copy ? quoting_read(copy, &error) : NULL;
    if (value) {
        key_parse(key, value, table->size ? scene->own : scene, &error);
    }
    free(copy);
}

static void print_path(const char *path, const char *folder, Buffer *text)
{
    const size_t length = folder ? strlen(folder) : 0;
    const bool is_within = length > 0 && strncmp(path, folder, length) == 0 &&
                           path[length] == '/' && path_is_relative(path + length + 1);
    quoting_write(is_within ? path + length + 1 : path, text);
}

static void print_more_bodies(const Scene *scene, const char *folder, Buffer *text)
{
    for (size_t i = 0; i < scene->more_bodies.count; i++) {
        buffer_append_text(text, "bodies = ");
        print_path(scene->more_bodies.items[i], folder, text);
        buffer_append_text(text, "\n");
    }
}

/* There may be thousands of these, so the help and what is at its default are left out. */
static void print_repeated(const Section *section, Buffer *text)
{
    const Key *key = section->table->keys;
    const size_t length = key_section_length(key->name);
    buffer_printf(text, "\n[%.*s%s%s]\n", (int)length, key->name, section->label[0] ? " " : "",
                  section->label);
    for (; key->name; key++) {
        const size_t line = text->length;
        buffer_printf(text, "%s = ", key->name + length + 1);
        const size_t value = text->length;
        key_print(key, section->values, text);
        const char *fallback = key->fallback[0] ? key->fallback : "\"\"";
        if (!text->failed && text->length - value == strlen(fallback) &&
            memcmp(text->bytes + value, fallback, strlen(fallback)) == 0) {
            text->length = line;
        } else {
            buffer_append_text(text, "\n");
        }
    }
}

static void print_keys(const Scene *scene, bool resumed, const char *folder, Buffer *text)
{
    const char *previous = "";
    for (size_t i = 0; i < scene->sections.count; i++) {
        const Section *section = &scene->sections.items[i];
        const KeyTable *table = section->table;
        if (table->repeats) {
            if (!(resumed && table->once) &&
                schema_reads(scene->schema, scene->model, table, table->keys)) {
                print_repeated(section, text);
            }
            continue;
        }
        for (const Key *key = section->table->keys; key->name; key++) {
            if (!schema_reads(scene->schema, scene->model, section->table, key)) {
                continue;
            }
            const size_t length = key_section_length(key->name);
            if (strncmp(previous, key->name, length + 1) != 0) {
                buffer_printf(text, "\n[%.*s]\n", (int)length, key->name);
            }
            buffer_printf(text, "; %s\n%s = ", key->help, key->name + length + 1);
            if (resumed && key->once) {
                buffer_append_text(text, "0");
            } else if (key->type == KEY_PATH) {
                print_path(scene_field(scene, key), folder, text);
            } else {
                key_print(key, section->values ? section->values : scene, text);
            }
            buffer_append_text(text, "\n");
            if (strcmp(key->name, "scene.bodies") == 0) {
                print_more_bodies(scene, folder, text);
            }
            previous = key->name;
        }
    }
}

void scene_print(const Scene *scene, bool resumed, Buffer *text)
{
    scene_print_in(scene, resumed, NULL, text);
}

void scene_print_in(const Scene *scene, bool resumed, const char *folder, Buffer *text)
{
    buffer_append_text(text, "; A gravitty scene with every key stated. See gravitty-scene(5).\n");
    if (strcmp(scene->bodies_path, "-") == 0 || strcmp(scene->edges_path, "-") == 0) {
        buffer_append_text(text, "; The data came down a pipe and is not in this file:\n"
                                 "; give the same on standard input when you run it.\n");
    }
    if (scene->gravity.softened) {
        buffer_printf(text, "; For so many bodies, gravity was softened within %g.\n",
                      scene->gravity.softening);
    }
    if (!resumed) {
        script_print_header(&scene->script.take, text);
    }
    print_keys(scene, resumed, folder, text);
    if (!resumed) {
        script_print_cues(&scene->script, text);
    }
}
