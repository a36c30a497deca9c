#include "config/preferences.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

bool preferences_admit(const Key *key)
{
    const bool is_closed =
        key->type == KEY_SWITCH || key->type == KEY_CHOICE || key->type == KEY_BACKGROUND;
    return is_closed && key_is_of_picture(key) && !key_is_in(key, "camera") &&
           strcmp(key->name, "look.plot") != 0;
}

bool preferences_set(Preferences *preferences, const Key *key, const char *value, Error *error)
{
    union {
        bool on;
        int choice;
        Background background;
    } field;
    Key alone = *key;
    alone.offset = 0;
    if (!key_parse(&alone, value, &field, error)) {
        return false;
    }
    Buffer text = {0};
    key_print(&alone, &field, &text);
    if (text.failed) {
        return error_no_memory(error);
    }
    size_t place = 0;
    while (place < preferences->count && preferences->items[place].key != key) {
        place++;
    }
    assert(place < MAX_PREFERENCES);
    preferences->count += place == preferences->count;
    preferences->items[place].key = key;
    snprintf(preferences->items[place].value, SETTING_WORD_BYTES, "%.*s", (int)text.length,
             (const char *)text.bytes);
    buffer_release(&text);
    return true;
}

void preferences_apply(const Preferences *preferences, SceneBuilder *builder)
{
    Scene *scene = builder->scene;
    for (size_t i = 0; preferences && i < preferences->count; i++) {
        const Preference *preference = &preferences->items[i];
        const char *name = preference->key->name;
        const Origin origin = builder_key(builder, name)->origin;
        const bool is_users = origin.argument || (origin.line > 0 && scene->file[0]);
        if (!is_users && scene_reads(scene, name)) {
            scene_restore_value(scene, name, preference->value);
        }
    }
}
