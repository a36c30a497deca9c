/* inih tells sections, keys and comments apart. It is shown each line without its indentation,
 * which it would take for a continuation, and only as much as its small buffer holds. The value
 * comes from the whole line. */
#include "config/scene_file.h"

#include <ini.h>
#include <stdio.h>
#include <string.h>

#include "config/quoting.h"

typedef struct SceneFile {
    SceneBuilder *builder;
    LineReader *reader;
    Line line;
    Section *section; /* The one that is open, if it repeats. */
    bool awaits_key;  /* The line is no section or comment, and has not given a key yet. */
    bool has_key;
    bool failed; /* `error` is set. */
    Error *error;
} SceneFile;

/* inih reads on past a bad line, so the end of the file comes early after one. */
static char *next_line(char *head, int room, void *context)
{
    SceneFile *file = context;
    if (file->failed || file->awaits_key) {
        return NULL;
    }
    const ReadResult result = line_reader_next(file->reader, &file->line, file->error);
    file->failed = result == READ_FAILED;
    if (result != READ_OK) {
        return NULL;
    }
    file->line.text = line_trim(file->line.text);
    /* Half a number would pass for a whole one. */
    if (file->line.unended && file->line.text[0] && file->builder->scene->script.take.version > 0) {
        warnings_add(file->builder->scene->warnings,
                     "%s:%zu: the take is cut short in this line, which is left out",
                     file->builder->file, file->line.number);
        return NULL;
    }
    file->awaits_key = file->line.text[0] != '\0' && !strchr("[;#", file->line.text[0]);
    /* inih says nothing of a section that has no keys, and cuts a long heading short. */
    if (file->line.text[0] == '[' && strchr(file->line.text, ']')) {
        file->failed =
            !builder_open_section(file->builder, file->line.text + 1,
                                  (Origin){.line = file->line.number}, &file->section, file->error);
        file->has_key |= file->section != NULL;
        if (file->failed) {
            return NULL;
        }
    }
    /* One byte spare: some versions take a full buffer for part of a longer line. */
    snprintf(head, (size_t)room - 1, "%s", file->line.text);
    return head;
}

static bool set_key(SceneFile *file, const char *section, const char *key)
{
    const Origin origin = {.line = file->line.number};
    const char *value = quoting_read(strpbrk(file->line.text, "=:") + 1, file->error);
    if (!value) {
        return builder_blame(file->builder, origin, file->error);
    }
    if (file->section) {
        return builder_set_in(file->builder, file->section, key, value, origin, file->error);
    }
    char section_copy[SETTING_WORD_BYTES];
    snprintf(section_copy, sizeof section_copy, "%s", section);
    Scene *scene = file->builder->scene;
    const char *heading = line_trim(section_copy);
    if (script_has_section(heading)) {
        return script_add(&scene->script, scene->schema, heading, key, value, origin.line,
                          file->error) ||
               builder_blame(file->builder, origin, file->error);
    }
    char name[2 * SETTING_WORD_BYTES];
    snprintf(name, sizeof name, "%s%s%s", heading, section[0] ? "." : "", key);
    return builder_set(file->builder, line_trim(name), value, origin, file->error);
}

static int on_key(void *context, const char *section, const char *key, const char *cut_value)
{
    SceneFile *file = context;
    (void)cut_value;
    file->awaits_key = false;
    file->has_key = true;
    file->failed = !set_key(file, section, key);
    return true;
}

bool scene_file_read(SceneBuilder *builder, LineReader *reader, Error *error)
{
    SceneFile file = {.builder = builder, .reader = reader, .error = error};
    const int bad_line = ini_parse_stream(next_line, &file, on_key, &file);
    if (bad_line < 0) {
        return error_no_memory(error);
    }
    if (bad_line > 0 || file.awaits_key) {
        error_input(error, "expected [section] or key = value");
        const Origin origin = {.line = bad_line > 0 ? (size_t)bad_line : file.line.number};
        return builder_blame(builder, origin, error);
    }
    if (!file.failed && !file.has_key) {
        error_input(error, "the scene file has no keys");
        return builder_blame(builder, (Origin){0}, error);
    }
    const Script *script = &builder->scene->script;
    if (!file.failed && script->take.version > 0 && script->cues.count == 0) {
        error_input(error, "the take is cut short before its first [at] section");
        return builder_blame(builder, (Origin){.line = reader->last.number}, error);
    }
    return !file.failed;
}
