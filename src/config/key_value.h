/* A key's value, from a user's text into its field of a Scene, and back. */
#ifndef GRAVITTY_CONFIG_KEY_VALUE_H
#define GRAVITTY_CONFIG_KEY_VALUE_H

#include "config/key.h"
#include "config/scene.h"

/* The error names the key and what it takes. "auto" and folders are the caller's business. */
bool key_parse(const Key *key, const char *text, Scene *scene, Error *error);

/* Reads on or off, yes or no, true or false, 1 or 0. */
bool switch_parse(const char *text, const char *what, bool *value, Error *error);

/* Appends the value as a scene file would state it. */
void key_print(const Key *key, const Scene *scene, Buffer *text);

#endif
