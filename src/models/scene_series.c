#include "models/scene_series.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/series/series.h"

/* Links are not followed, for the order and the ranks go by the names that were given. */
static bool anchor(const char *folder, const char *path, char whole[PATH_MAX], Error *error)
{
    if (!path[0] || strcmp(path, "-") == 0) {
        return error_input(error, "scene.bodies is given more than once, so each must name a file");
    }
    while (strncmp(path, "./", 2) == 0) {
        path += 1 + strspn(path + 1, "/");
    }
    const bool is_relative = path[0] != '/';
    return snprintf(whole, PATH_MAX, "%s%s%s", is_relative ? folder : "",
                    is_relative && folder[1] ? "/" : "", path) < PATH_MAX ||
           error_input(error, "%.200s: %s", path, strerror(ENAMETOOLONG));
}

static bool anchor_all(Scene *scene, Error *error)
{
    char folder[PATH_MAX];
    char whole[PATH_MAX];
    if (!getcwd(folder, sizeof folder)) {
        return error_runtime(error, "the current folder: %s", strerror(errno));
    }
    if (!anchor(folder, scene->bodies_path, whole, error)) {
        return false;
    }
    memcpy(scene->bodies_path, whole, strlen(whole) + 1);
    for (size_t i = 0; i < scene->more_bodies.count; i++) {
        char **path = &scene->more_bodies.items[i];
        struct stat status;
        if (!anchor(folder, *path, whole, error)) {
            return false;
        }
        free(*path);
        if (!(*path = strdup(whole)) ||
            (stat(whole, &status) == 0 &&
             !LIST_APPEND(&scene->data->more_bodies,
                          (FileIdentity){status.st_dev, status.st_ino}))) {
            return error_no_memory(error);
        }
    }
    return true;
}

Reader *scene_series_open(Scene *scene, bool follow, Error *error)
{
    const size_t count = 1 + scene->more_bodies.count;
    const char **paths = NEW_ARRAY(const char *, count);
    Reader *reader = NULL;
    if (!paths) {
        error_no_memory(error);
    } else if (anchor_all(scene, error)) {
        for (size_t i = 0; i < count; i++) {
            paths[i] = i == 0 ? scene->bodies_path : scene->more_bodies.items[i - 1];
        }
        const SeriesRequest request = {paths, count, scene->columns, follow, scene->warnings};
        reader = series_open(&request, &scene->format, error);
    }
    free((void *)paths);
    if (reader) {
        snprintf(scene->data->bodies_name, PATH_MAX, "%s", reader->input->name);
    }
    return reader;
}
