/* What may follow the start of a "section.key=value" in a scene: sections, keys, or values. */
#ifndef GRAVITTY_APP_LIVE_COMPLETION_H
#define GRAVITTY_APP_LIVE_COMPLETION_H

#include "config/scene.h"

enum {
    SETTING_BYTES = 256,
    MAX_COMPLETIONS = 64,
};

typedef struct Completions {
    size_t start; /* Each word takes the place of the text from here on. */
    char words[MAX_COMPLETIONS][SETTING_BYTES];
    size_t count;
} Completions;

void completions_find(const Scene *scene, const char *text, Completions *found);

/* The key that `text` names before any '=', or NULL. Its section may be left out if the scene has
 * no other key of that name. */
const Key *completion_key(const Scene *scene, const char *text);

#endif
