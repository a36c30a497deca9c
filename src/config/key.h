/* Tables of scene keys. They drive parsing, --set, --print-scene and completion, and a test holds
 * gravitty-scene(5) against them. */
#ifndef GRAVITTY_CONFIG_KEY_H
#define GRAVITTY_CONFIG_KEY_H

#include <stdbool.h>
#include <stddef.h>

#include "base/buffer.h"
#include "base/error.h"
#include "config/points.h"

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
    KEY_POINTS,     /* Polyline: "x y, x y, ...", or nothing */
} KeyType;

typedef struct Key {
    const char *name; /* "section.key" */
    KeyType type;
    size_t offset;        /* Of its field in the struct that its table fills. */
    const char *fallback; /* The default, as a user would write it. */
    const char *help;
    double minimum; /* For reals and counts; both ends are allowed. */
    double maximum;
    bool automatic;                 /* "auto" is allowed, and the model replaces it with a value. */
    bool live;                      /* It can change in a run. */
    bool once;                      /* It acts at the start alone, and is 0 in a resumed scene. */
    const char *const *choices;     /* NULL-terminated. */
    const char *const *suggestions; /* The same, of words to complete to; there may be others. */
    size_t parts;                   /* If set, a real is double[parts], written "x, y, z". */
    bool optional;                  /* A real may be "auto", which it keeps as NaN. */
} Key;

enum {
    MAX_KEY_PARTS = 3
};

static inline size_t key_parts(const Key *key)
{
    return key->parts > 0 ? key->parts : 1;
}

typedef struct KeyTable {
    const Key *keys; /* Ends with a row whose name is NULL. */
    size_t size;     /* Of the struct that it fills; 0 for the Scene itself. */
    bool repeats;    /* It is one section, which may come many times: [body Sun], [body Earth]. */
    bool once;       /* Such sections act at the start alone, and are not in a resumed scene. */
} KeyTable;

/* The length of the part of "section.key" before the dot. */
size_t key_section_length(const char *name);

bool key_is_in(const Key *key, const char *section);

/* Whether it says only how things are seen. */
bool key_is_of_picture(const Key *key);

/* The size of its field. */
size_t key_bytes(const Key *key);

/* The error names the key and what it takes. "auto" and folders are the caller's business. */
bool key_parse(const Key *key, const char *text, void *values, Error *error);

/* Appends the value as a scene file would state it. */
void key_print(const Key *key, const void *values, Buffer *text);

#endif
