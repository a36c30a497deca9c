#include "config/scene_file.h"

#include <string.h>

#include "config/ini_file.h"

typedef struct SceneFile {
    SceneBuilder *builder;
    Section *section; /* The one that is open, if it repeats. */
    bool has_key;
} SceneFile;

static ReadResult preview_line(void *context, const Line *line, Error *error)
{
    SceneFile *file = context;
    /* Half a number would pass for a whole one. */
    if (line->unended && line->text[0] && file->builder->scene->script.take.version > 0) {
        warnings_add(file->builder->scene->warnings,
                     "%s:%zu: the take is cut short in this line, which is left out",
                     file->builder->file, line->number);
        return READ_END;
    }
    /* inih says nothing of a section that has no keys, and cuts a long heading short. */
    if (line->text[0] == '[' && strchr(line->text, ']')) {
        if (!builder_open_section(file->builder, line->text + 1, (Origin){.line = line->number},
                                  &file->section, error)) {
            return READ_FAILED;
        }
        file->has_key |= file->section != NULL;
    }
    return READ_OK;
}

static bool set_key(void *context, const IniEntry *entry, Error *error)
{
    SceneFile *file = context;
    Scene *scene = file->builder->scene;
    const Origin origin = {.line = entry->line};
    file->has_key = true;
    if (file->section) {
        return builder_set_in(file->builder, file->section, entry->key, entry->value, origin,
                              error);
    }
    if (script_has_section(entry->section)) {
        return script_add(&scene->script, scene->schema, entry->section, entry->key, entry->value,
                          entry->line, error) ||
               builder_blame(file->builder, origin, error);
    }
    return builder_set(file->builder, entry->name, entry->value, origin, error);
}

bool scene_file_read(SceneBuilder *builder, LineReader *reader, Error *error)
{
    SceneFile file = {.builder = builder};
    if (!ini_file_read(reader, (IniHandler){&file, set_key, preview_line}, error)) {
        return false;
    }
    if (!file.has_key) {
        error_input(error, "the scene file has no keys");
        return builder_blame(builder, (Origin){0}, error);
    }
    const Script *script = &builder->scene->script;
    if (script->take.version > 0 && script->cues.count == 0) {
        error_input(error, "the take is cut short before its first [at] section");
        return builder_blame(builder, (Origin){.line = reader->last.number}, error);
    }
    return true;
}
