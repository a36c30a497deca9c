#include "config/sections.h"

#include <assert.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/scalar.h"
#include "base/text.h"

enum {
    MAX_SECTIONS = 10000
};

KeyState *section_key_state(const Section *section, const Key *key)
{
    return &section->states[key - section->table->keys];
}

Section *section_find(const Scene *scene, const KeyTable *table, const char *label)
{
    for (size_t i = scene->sections.count; i-- > 0;) {
        Section *section = &scene->sections.items[i];
        if (section->table == table && strcmp(section->label, label) == 0) {
            return section;
        }
    }
    return NULL;
}

Section *section_add(Scene *scene, const KeyTable *table, const char *label, Error *error)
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

static const KeyTable *find_repeating(const Schema *schema, const char *name, size_t length)
{
    const KeyTable *table;
    for (size_t i = 0; (table = schema_table(schema, i)); i++) {
        if (table->repeats && key_section_length(table->keys->name) == length &&
            strncasecmp(table->keys->name, name, length) == 0) {
            break;
        }
    }
    return table;
}

/* It must be safe to print, and read back as it is. */
static bool take_label(const char *text, size_t length, char label[SETTING_WORD_BYTES],
                       Error *error)
{
    for (; length > 0 && isblank((unsigned char)text[0]); length--) {
        text++;
    }
    while (length > 0 && isblank((unsigned char)text[length - 1])) {
        length--;
    }
    if (length >= SETTING_WORD_BYTES) {
        return error_input(error, "the name '%.40s...' is past the limit of %d bytes", text,
                           SETTING_WORD_BYTES - 1);
    }
    snprintf(label, SETTING_WORD_BYTES, "%.*s", (int)length, text);
    text_make_safe(label);
    return (memcmp(label, text, length) == 0 && !strpbrk(label, "];")) ||
           error_input(error, "the name '%s' must be UTF-8, with no control character, ; or ]",
                       label);
}

/* --set may give a label in another case, or leave it out where there is only one such section. */
static bool find_meant(const Scene *scene, const KeyTable *table, const char *label,
                       Section **meant, Error *error)
{
    for (size_t i = 0; i < scene->sections.count; i++) {
        Section *section = &scene->sections.items[i];
        if (section->table != table || (label[0] && strcasecmp(section->label, label) != 0)) {
            continue;
        }
        if (*meant) {
            const int length = (int)key_section_length(table->keys->name);
            return error_input(error,
                               "there are several [%.*s] sections: name one, as in '%.*s %s'",
                               length, table->keys->name, length, table->keys->name,
                               section->label[0] ? section->label : "NAME");
        }
        *meant = section;
    }
    return true;
}

bool section_open(Scene *scene, const char *heading, size_t length, Origin origin,
                  Section **section, Error *error)
{
    const size_t word = min_size(strcspn(heading, " \t"), length);
    const KeyTable *table = find_repeating(scene->schema, heading, word);
    char label[SETTING_WORD_BYTES] = "";
    *section = NULL;
    if (!table) {
        return true;
    }
    if (!take_label(heading + word, length - word, label, error)) {
        return false;
    }
    *section = label[0] ? section_find(scene, table, label) : NULL;
    if (!*section && origin.line == 0 && !find_meant(scene, table, label, section, error)) {
        return false;
    }
    if (!*section && (*section = section_add(scene, table, label, error))) {
        (*section)->origin = origin;
    }
    return *section != NULL;
}

const Key *section_find_key(const Section *section, const char *name)
{
    const Key *key = section->table->keys;
    while (key->name && strcasecmp(strchr(key->name, '.') + 1, name) != 0) {
        key++;
    }
    return key->name ? key : NULL;
}

KeyState *section_key(const Section *section, const char *name)
{
    const Key *key = section_find_key(section, name);
    assert(key);
    return section_key_state(section, key);
}

/* The nearest name is only a guess at a slip of the hand; a key that is made up gets the list. */
bool section_refuse_key(const Section *section, const char *name, Error *error)
{
    const Key *key = section->table->keys;
    const char *kind = key->name;
    const int length = (int)key_section_length(kind);
    Suggestion suggestion = {.word = name};
    char all[ERROR_MESSAGE_BYTES / 2] = "";
    for (size_t used = 0; key->name; key++, used = strlen(all)) {
        suggestion_offer(&suggestion, key->name + length + 1);
        snprintf(all + used, sizeof all - used, "%s%s", used > 0 ? ", " : "",
                 key->name + length + 1);
    }
    return 3 * suggestion.distance <= strlen(name)
               ? error_input(error, "unknown key '%.*s.%.60s'; did you mean '%.*s.%s'?", length,
                             kind, name, length, kind, suggestion.nearest)
               : error_input(error, "unknown key '%.*s.%.60s'; the keys of [%.*s] are %s", length,
                             kind, name, length, kind, all);
}
