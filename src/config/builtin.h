/* The files of examples/ that are built into the program. Their paths are "builtin:NAME". */
#ifndef GRAVITTY_CONFIG_BUILTIN_H
#define GRAVITTY_CONFIG_BUILTIN_H

#include "base/buffer.h"
#include "io/line_reader.h"

#define BUILTIN_FOLDER "builtin:"

typedef struct BuiltinFile {
    const char *path;
    const char *scene;          /* The name of the scene that it is; NULL for a table. */
    const unsigned char *bytes; /* A NUL follows them. */
    size_t length;
} BuiltinFile;

/* Written by tools/embed.sh. Ends with a NULL path. */
extern const BuiltinFile builtin_files[];

bool builtin_is_path(const char *path);

/* Whether it starts from a scene file's folder. */
bool path_is_relative(const char *path);

/* The path of the scene of this name, in any letter case, or NULL. */
const char *builtin_scene_path(const char *name);

/* As line_reader_open, but knows the built-in paths too. */
LineReader *builtin_or_file_open(const char *path, Error *error);

/* The built-in scenes in turn, the default first; NULL past the last. */
const char *scene_builtin_name(size_t index);

/* Appends a line for each built-in scene: its name and what it shows. */
void scene_list(Buffer *text);

#endif
