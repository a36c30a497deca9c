/* Looks that are wanted in every scene. They come before what a built-in scene says, and after the
 * user's own scene file and --set. A model that does not read one goes without it. All zeros is
 * none. */
#ifndef GRAVITTY_CONFIG_PREFERENCES_H
#define GRAVITTY_CONFIG_PREFERENCES_H

#include "config/scene_builder.h"

enum {
    MAX_PREFERENCES = 64
};

typedef struct Preference {
    const Key *key;
    char value[SETTING_WORD_BYTES];
} Preference;

typedef struct Preferences {
    Preference items[MAX_PREFERENCES];
    size_t count;
} Preferences;

/* Whether the key's values suit any scene, as a theme does and a title or a column does not. */
bool preferences_admit(const Key *key);

/* Checks the value of a key that is admitted, and keeps it in place of any earlier one. */
bool preferences_set(Preferences *preferences, const Key *key, const char *value, Error *error);

/* Once the builder is complete. `preferences` may be NULL. */
void preferences_apply(const Preferences *preferences, SceneBuilder *builder);

#endif
