#include "app/live/knobs/completion.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "io/line_reader.h"

static bool begins_with(const char *text, const char *start)
{
    return strncasecmp(text, start, strlen(start)) == 0;
}

static const char *short_name(const Key *key)
{
    return key->name + key_section_length(key->name) + 1;
}

static void add(Completions *found, const char *word, size_t length, const char *ending)
{
    if (found->count == MAX_COMPLETIONS || length + strlen(ending) >= SETTING_BYTES) {
        return;
    }
    char *added = found->words[found->count];
    snprintf(added, SETTING_BYTES, "%.*s%s", (int)length, word, ending);
    text_make_safe(added);
    size_t first = 0;
    while (strcmp(found->words[first], added) != 0) {
        first++;
    }
    found->count += first == found->count;
}

const Key *completion_key(const Scene *scene, const char *text)
{
    char copy[SETTING_BYTES];
    snprintf(copy, sizeof copy, "%.*s", (int)strcspn(text, "="), text);
    const char *name = line_trim(copy);
    const Key *key, *named = NULL;
    size_t count = 0;
    for (size_t i = 0; (key = schema_key(scene->schema, i)); i++) {
        if ((strcasecmp(key->name, name) == 0 || strcasecmp(short_name(key), name) == 0) &&
            scene_field(scene, key)) {
            named = key;
            count++;
        }
    }
    return count == 1 ? named : NULL;
}

static void find_keys(const Scene *scene, const char *start, Completions *found)
{
    const bool has_section = strchr(start, '.') != NULL;
    const Key *key;
    for (size_t i = 0; !has_section && (key = schema_key(scene->schema, i)); i++) {
        if (begins_with(key->name, start) && scene_field(scene, key)) {
            add(found, key->name, key_section_length(key->name), ".");
        }
    }
    for (size_t i = 0; *start && (key = schema_key(scene->schema, i)); i++) {
        if (begins_with(has_section ? key->name : short_name(key), start) &&
            scene_field(scene, key)) {
            add(found, key->name, strlen(key->name), "=");
        }
    }
}

static void find_files(const char *start, Completions *found)
{
    char pattern[SETTING_BYTES + 1];
    snprintf(pattern, sizeof pattern, "%s*", start);
    glob_t files;
    if (glob(pattern, GLOB_MARK, NULL, &files) == 0) {
        for (size_t i = 0; i < files.gl_pathc; i++) {
            add(found, files.gl_pathv[i], strlen(files.gl_pathv[i]), "");
        }
    }
    globfree(&files);
}

static void add_matching(Completions *found, const char *const *words, const char *start)
{
    for (; words && *words; words++) {
        if (begins_with(*words, start)) {
            add(found, *words, strlen(*words), "");
        }
    }
}

static void find_values(const Scene *scene, const Key *key, const char *start, Completions *found)
{
    static const char *const switches[] = {"on", "off", NULL};
    static const char *const backgrounds[] = {"clear", "black", "white", "navy", NULL};
    if (key->type == KEY_PATH) {
        find_files(start, found);
        return;
    }
    add_matching(found,
                 key->type == KEY_SWITCH       ? switches
                 : key->type == KEY_BACKGROUND ? backgrounds
                 : key->type == KEY_CHOICE     ? key->choices
                                               : key->suggestions,
                 start);
    char now[SETTING_BYTES];
    scene_value(scene, key, now, sizeof now);
    add_matching(found, (const char *const[]){*now ? now : NULL, NULL}, start);
    add_matching(found, (const char *const[]){key->automatic ? "auto" : NULL, NULL}, start);
}

void completions_find(const Scene *scene, const char *text, Completions *found)
{
    const char *equals = strchr(text, '=');
    const char *start = equals ? equals + 1 : text;
    start += strspn(start, " ");
    found->start = (size_t)(start - text);
    found->count = 0;
    const Key *key = completion_key(scene, text);
    if (!equals) {
        find_keys(scene, start, found);
    } else if (key) {
        find_values(scene, key, start, found);
    }
}
