#include "app/clobber.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/scalar.h"

static bool same_file(const char *first, const char *second)
{
    struct stat a;
    struct stat b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && S_ISREG(a.st_mode) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

/* The same name in the same folder, whether or not there is such a file yet. */
static bool same_new_file(const char *first, const char *second)
{
    const char *const paths[] = {first, second};
    const char *names[2];
    struct stat folders[2];
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        char folder[PATH_MAX];
        const char *slash = strrchr(paths[i], '/');
        names[i] = slash ? slash + 1 : paths[i];
        snprintf(folder, sizeof folder, "%.*s.", (int)(names[i] - paths[i]), paths[i]);
        if (stat(folder, &folders[i]) != 0) {
            return false;
        }
    }
    return strcmp(names[0], names[1]) == 0 && folders[0].st_dev == folders[1].st_dev &&
           folders[0].st_ino == folders[1].st_ino;
}

bool path_spares_inputs(const char *path, const Scene *scene, Error *error)
{
    const char *inputs[] = {scene->file, scene->bodies_path, scene->edges_path};
    for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++) {
        if (same_file(path, strcmp(inputs[i], "-") == 0 ? "/dev/stdin" : inputs[i])) {
            return error_input(error, "%s: this is the input; choose another output", path);
        }
    }
    return true;
}

bool plan_spares_inputs(const Plan *plan, const Options *options, const Scene *scene, Error *error)
{
    const char *frames = plan->path ? plan->path : STANDARD_OUTPUT;
    const char *stats = options->stats_path;
    if (stats && strcmp(stats, "-") == 0) {
        return error_input(error, "--stats needs a file: standard output carries frames only "
                                  "(try /dev/stderr)");
    }
    const bool writes = plan->path || (!plan->live && plan->format->medium != MEDIUM_NOTHING);
    if (stats && strcmp(stats, "/dev/null") != 0 && writes &&
        (same_file(stats, frames) || (plan->path && same_new_file(stats, frames)))) {
        return error_input(error, "%s: --stats and the frames need a file each", stats);
    }
    return path_spares_inputs(frames, scene, error) &&
           (!stats || path_spares_inputs(stats, scene, error));
}
