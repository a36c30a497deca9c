/* The table of scene keys. It drives parsing, --set and --print-scene, and a test holds
 * gravitty-scene(5) against it. Each model keeps its rows in a file of its own. */
#ifndef GRAVITTY_CONFIG_KEY_H
#define GRAVITTY_CONFIG_KEY_H

#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"

/* Each names the C type of the field that it fills. */
typedef enum KeyType {
    KEY_REAL,       /* double */
    KEY_COUNT,      /* size_t */
    KEY_SWITCH,     /* bool: on or off */
    KEY_CHOICE,     /* An enum whose values follow `choices` */
    KEY_BACKGROUND, /* Background */
    KEY_WORD,       /* char[SETTING_WORD_BYTES] */
    KEY_TEXT,       /* char[SETTING_TEXT_BYTES] */
    KEY_PATH,       /* char[PATH_MAX]; relative to the scene file */
} KeyType;

typedef struct Key {
    const char *name; /* "section.key" */
    KeyType type;
    size_t offset;        /* Of its field in Scene. */
    const char *fallback; /* The default, as a user would write it. */
    const char *help;
    double minimum; /* For reals and counts; both ends are allowed. */
    double maximum;
    bool automatic;             /* "auto" is allowed, and scene_load replaces it with a number. */
    const char *const *choices; /* NULL-terminated. */
} Key;

/* Like each model's table, it ends with a row whose name is NULL. */
extern const Key common_keys[];

/* All the rows in turn; NULL past the last. */
const Key *key_at(size_t index);

/* The index of "section.key", in any letter case. Otherwise the error suggests the nearest. */
bool key_find(const char *name, size_t *index, Error *error);

/* The length of the part of "section.key" before the dot. */
size_t key_section_length(const char *name);

#endif
