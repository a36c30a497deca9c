/* A scene while it is being loaded: its values so far, and where each came from, so that a fault
 * found late can still be laid at the right line. */
#ifndef GRAVITTY_CONFIG_SCENE_BUILDER_H
#define GRAVITTY_CONFIG_SCENE_BUILDER_H

#include "config/sections.h"

struct SceneBuilder {
    Scene *scene;
    const char *file;      /* What messages call the scene's source. */
    bool overridden;       /* Some key was given by --set. */
    char folder[PATH_MAX]; /* Goes before a relative path in the scene file. */
};

/* Starts on a scene that is all zeros. Release that whether or not this succeeds. */
bool builder_start(SceneBuilder *builder, const Schema *schema, Error *error);
void builder_release_scene(Scene *scene);

/* For a heading in a file, such as "body Sun". If it is of a section that repeats, that section is
 * found or added, and `section` lasts until the next is. Otherwise it is NULL. Each heading with no
 * label adds one. */
bool builder_open_section(SceneBuilder *builder, const char *heading, Origin origin,
                          Section **section, Error *error);

/* As builder_set, for a key such as "mass" in that section. */
bool builder_set_in(SceneBuilder *builder, Section *section, const char *name, const char *value,
                    Origin origin, Error *error);

/* Gives "section.key" or "section label.key" a value. A file may do so once; --set overrides. The
 * error names the origin. */
bool builder_set(SceneBuilder *builder, const char *name, const char *value, Origin origin,
                 Error *error);

/* Names one more file in scene.bodies, as each further line of that key does. */
bool builder_add_bodies(SceneBuilder *builder, const char *path, Origin origin, Error *error);

/* Once the model is known: refuses a key that was given and that it does not read, and gives each
 * key that has no value its default. */
bool builder_complete(SceneBuilder *builder, Error *error);

/* `name` must be that of a key in a section that does not repeat. */
KeyState *builder_key(const SceneBuilder *builder, const char *name);

/* Gives the model's default to a key that is automatic. */
void builder_fall_back(SceneBuilder *builder, const char *name);

/* Puts the origin before the message already set, and returns false. */
bool builder_blame(const SceneBuilder *builder, Origin origin, Error *error);
bool builder_blame_key(const SceneBuilder *builder, const char *name, Error *error);

/* Blames a key such as "mass", or the heading if `name` is NULL or was not given. */
bool builder_blame_section(const SceneBuilder *builder, const Section *section, const char *name,
                           Error *error);

/* Wide enough for any system of units, and narrow enough that products of a few stay finite. */
#define TINY 1e-60
#define VAST 1e60

#endif
