#include "config/key.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "models/registry.h"

const Key *key_at(size_t index)
{
    const Key *rows = common_keys;
    for (size_t model = 0;; model++) {
        for (; rows->name; rows++) {
            if (index-- == 0) {
                return rows;
            }
        }
        if (!model_names[model]) {
            return NULL;
        }
        rows = scene_models[model]->keys;
    }
}

size_t key_section_length(const char *name)
{
    return strcspn(name, ".");
}

/* What follows the dot, or all of a name that has none. */
static const char *short_name(const char *name)
{
    const char *dot = strchr(name, '.');
    return dot ? dot + 1 : name;
}

/* A right key in a wrong section is a likelier slip than any spelling mistake. */
static const char *nearest_name(const char *name)
{
    Suggestion any = {.word = name};
    Suggestion namesake = {.word = name};
    const Key *key;
    for (size_t i = 0; (key = key_at(i)); i++) {
        suggestion_offer(&any, key->name);
        if (strcasecmp(short_name(key->name), short_name(name)) == 0) {
            suggestion_offer(&namesake, key->name);
        }
    }
    return namesake.nearest ? namesake.nearest : any.nearest;
}

bool key_find(const char *name, size_t *index, Error *error)
{
    const size_t section_length = key_section_length(name);
    bool section_known = false;
    const Key *key;
    for (size_t i = 0; (key = key_at(i)); i++) {
        if (strcasecmp(key->name, name) == 0) {
            *index = i;
            return true;
        }
        section_known = section_known || strncasecmp(key->name, name, section_length + 1) == 0;
    }
    if (section_known || name[section_length] == '\0') {
        return error_input(error, "unknown key '%.60s'; did you mean '%s'?", name,
                           nearest_name(name));
    }
    char section[SETTING_WORD_BYTES];
    snprintf(section, sizeof section, "%.*s", (int)section_length, name);
    const char *nearest = nearest_name(name);
    return error_input(error, "unknown section '%s'; did you mean '%.*s', as in '%s'?", section,
                       (int)key_section_length(nearest), nearest, nearest);
}
