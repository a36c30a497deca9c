/* A scene's sections: finding and adding them by their headings, and the keys in each. */
#ifndef GRAVITTY_CONFIG_SECTIONS_H
#define GRAVITTY_CONFIG_SECTIONS_H

#include "config/scene.h"

/* Each gives a section that lasts until the next is added, or NULL. */
Section *section_find(const Scene *scene, const KeyTable *table, const char *label);
Section *section_add(Scene *scene, const KeyTable *table, const char *label, Error *error);

/* Finds or adds the section of a heading such as "body Sun". It is NULL unless that kind repeats.
 */
bool section_open(Scene *scene, const char *heading, size_t length, Origin origin,
                  Section **section, Error *error);

/* For a name such as "mass"; NULL if the section has no such key. */
const Key *section_find_key(const Section *section, const char *name);

/* Says so, and returns false. */
bool section_refuse_key(const Section *section, const char *name, Error *error);

KeyState *section_key_state(const Section *section, const Key *key);

/* For a section that repeats, and a key such as "mass". Its origin is all zeros unless it was
 * given. */
KeyState *section_key(const Section *section, const char *name);

static inline bool section_states(const Section *section, const char *name)
{
    const Origin origin = section_key(section, name)->origin;
    return origin.argument || origin.line > 0;
}

#endif
