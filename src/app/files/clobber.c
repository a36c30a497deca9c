#include "app/files/clobber.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/scalar.h"
#include "io/series/file_names.h"

/* The type of the file that both name, as in st_mode; 0 if they name two. */
static mode_t shared_type(const char *first, const char *second)
{
    struct stat a;
    struct stat b;
    const bool same = stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev &&
                      a.st_ino == b.st_ino;
    return same ? a.st_mode & S_IFMT : 0;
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

static bool is_among_more_bodies(const char *path, const SceneData *data)
{
    struct stat status;
    bool found = false;
    if (data->more_bodies.count > 0 && stat(path, &status) == 0) {
        for (size_t i = 0; i < data->more_bodies.count; i++) {
            const FileIdentity *file = &data->more_bodies.items[i];
            found |= file->device == status.st_dev && file->inode == status.st_ino;
        }
    }
    return found;
}

bool path_spares_inputs(const char *path, const Scene *scene, Error *error)
{
    const char *inputs[] = {scene->file, scene->bodies_path, scene->edges_path, scene->state_path,
                            scene->topology_path};
    for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++) {
        if (S_ISREG(shared_type(path, strcmp(inputs[i], "-") == 0 ? "/dev/stdin" : inputs[i]))) {
            return error_input(error, "%s: this is the input; choose another output", path);
        }
    }
    return !is_among_more_bodies(path, scene->data) ||
           error_input(error, "%s: this is an input; choose another output", path);
}

static const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* --follow takes in later files that are named like the ones it was given. */
static bool spares_followed(const char *path, const Options *options, const Scene *scene,
                            Error *error)
{
    const size_t count = scene->more_bodies.count;
    return !path || !options->scene.follow || count == 0 ||
           !names_are_alike(base_name(path), base_name(scene->more_bodies.items[count - 1])) ||
           error_input(error, "%s: --follow would take this for an input; choose another name",
                       path);
}

/* Text from both may share a device: a terminal, or /dev/null. */
bool path_spares_stats(const char *path, const char *stats, Error *error)
{
    const mode_t type = stats ? shared_type(stats, path) : 0;
    if (stats && !S_ISCHR(type) && (type != 0 || same_new_file(stats, path))) {
        return error_input(error, "%s: --stats and the frames need a file each", stats);
    }
    return true;
}

/* Tries the frame of each number in the name. A link is found when its frame comes. */
static bool sequence_spares_stats(const Plan *plan, const Options *options, Error *error)
{
    const char *stats = options->stats_path;
    for (const char *digit = stats; (digit = strpbrk(digit, "0123456789")); digit++) {
        const uint64_t frame = strtoull(digit, NULL, 10);
        char name[PATH_MAX];
        sequence_name(&plan->sequence, frame, name);
        if (frame >= options->skip && (plan->frames == 0 || frame - options->skip < plan->frames) &&
            !path_spares_stats(name, stats, error)) {
            return false;
        }
    }
    return true;
}

static bool frames_spare_stats(const Plan *plan, const Options *options, Error *error)
{
    const char *stats = options->stats_path;
    if (strcmp(stats, "-") == 0) {
        return error_input(error, "--stats needs a file: standard output carries frames only "
                                  "(try /dev/stderr)");
    }
    if (plan->live) {
        return !isatty(STDOUT_FILENO) || !shared_type(stats, STANDARD_OUTPUT) ||
               error_input(error, "%s: the picture is on this terminal; give --stats a file",
                           stats);
    }
    if (plan->sequence.pattern) {
        return sequence_spares_stats(plan, options, error);
    }
    return (!plan->path && plan->format->medium == MEDIUM_NOTHING) ||
           path_spares_stats(plan->path ? plan->path : STANDARD_OUTPUT, stats, error);
}

bool plan_spares_inputs(const Plan *plan, const Options *options, const Scene *scene, Error *error)
{
    const char *stats = options->stats_path;
    const char *take = options->record_path;
    if (take && stats && (shared_type(stats, take) || same_new_file(stats, take))) {
        return error_input(error, "%s: --stats and --record need a file each", stats);
    }
    return path_spares_inputs(plan->path ? plan->path : STANDARD_OUTPUT, scene, error) &&
           spares_followed(plan->path, options, scene, error) &&
           spares_followed(stats, options, scene, error) &&
           (!take || path_spares_inputs(take, scene, error)) &&
           (!stats ||
            (frames_spare_stats(plan, options, error) && path_spares_inputs(stats, scene, error)));
}
