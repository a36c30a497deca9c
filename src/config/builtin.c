#include "config/builtin.h"

#include <string.h>
#include <strings.h>

#include "base/text.h"

bool builtin_is_path(const char *path)
{
    return strncmp(path, BUILTIN_FOLDER, strlen(BUILTIN_FOLDER)) == 0;
}

const char *builtin_scene_path(const char *name)
{
    for (const BuiltinFile *file = builtin_files; file->path; file++) {
        if (file->scene && strcasecmp(file->scene, name) == 0) {
            return file->path;
        }
    }
    return NULL;
}

LineReader *builtin_or_file_open(const char *path, Error *error)
{
    if (!builtin_is_path(path)) {
        return line_reader_open(path, error);
    }
    Suggestion suggestion = {.word = path};
    for (const BuiltinFile *file = builtin_files; file->path; file++) {
        if (strcmp(file->path, path) == 0) {
            return line_reader_from_memory(file->path, file->bytes, file->length, error);
        }
        suggestion_offer(&suggestion, file->path);
    }
    error_input(error, "no such built-in file; did you mean '%s'?", suggestion.nearest);
    error_locate(error, path, 0);
    return NULL;
}

const char *scene_builtin_name(size_t index)
{
    for (const BuiltinFile *file = builtin_files; file->path; file++) {
        if (file->scene && index-- == 0) {
            return file->scene;
        }
    }
    return NULL;
}

/* A scene file opens with a comment that says what it shows. */
void scene_list(Buffer *text)
{
    for (const BuiltinFile *file = builtin_files; file->path; file++) {
        if (file->scene) {
            const char *summary = (const char *)file->bytes;
            summary += strspn(summary, ";# ");
            buffer_printf(text, "%-10s%.*s\n", file->scene, (int)strcspn(summary, "\r\n"), summary);
        }
    }
}

bool path_is_relative(const char *path)
{
    return path[0] != '\0' && path[0] != '/' && strcmp(path, "-") != 0 && !builtin_is_path(path);
}
