#include "models/scene_load.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "config/builtin.h"
#include "config/scene_file.h"
#include "io/trajectory/trajectory.h"
#include "models/registry.h"
#include "models/scene_bodies.h"
#include "view/snapshot.h"

/* A bare word that names no file was meant as a built-in scene. */
static bool check_not_mistyped(const char *source, Error *error)
{
    if (strpbrk(source, "/.") || strcmp(source, "-") == 0 || access(source, F_OK) == 0) {
        return true;
    }
    Suggestion suggestion = {.word = source};
    for (size_t i = 0; scene_builtin_name(i); i++) {
        suggestion_offer(&suggestion, scene_builtin_name(i));
    }
    return error_input(error, "unknown scene or file '%.60s'; did you mean '%s'? (see --list)",
                       source, suggestion.nearest);
}

/* A file that came down a pipe has no folder, so its paths start from the current one. */
static void find_folder(const char *path, char folder[PATH_MAX])
{
    if (builtin_is_path(path)) {
        snprintf(folder, PATH_MAX, "%s", BUILTIN_FOLDER);
    } else if (strcmp(path, "-") != 0 && realpath(path, folder)) {
        strrchr(folder, '/')[1] = '\0';
    } else {
        folder[0] = '\0';
    }
}

static bool read_scene_file(SceneBuilder *builder, const char *path, Error *error)
{
    LineReader *reader = builtin_or_file_open(path, error);
    if (!reader) {
        return false;
    }
    builder->file = reader->name;
    find_folder(path, builder->folder);
    const bool read = scene_file_read(builder, reader, error);
    line_reader_close(reader);
    return read;
}

static bool read_source(SceneBuilder *builder, const SceneRequest *request, Error *error)
{
    Scene *scene = builder->scene;
    const char *source = request->source;
    const char *builtin = builtin_scene_path(source);
    const char *slash = strrchr(source, '/');
    snprintf(scene->name, sizeof scene->name, "%s",
             strcmp(source, "-") == 0 ? "stdin"
             : slash                  ? slash + 1
                                      : source);
    text_make_safe(scene->name);

    const char *format = input_format_of_path(source);
    size_t index;
    if (request->input_format) {
        if (!text_to_choice(request->input_format, input_format_names, "input format", &index,
                            error)) {
            return false;
        }
        format = input_format_names[index];
    }
    const bool is_scene = format && strcmp(format, "scene") == 0;
    if (builtin && (!request->input_format || is_scene)) {
        return read_scene_file(builder, builtin, error);
    }
    if (builtin && access(source, F_OK) != 0) {
        return error_input(error, "--input-format needs a file, or - for standard input");
    }
    if (!check_not_mistyped(source, error)) {
        return false;
    }
    snprintf(scene->file, sizeof scene->file, "%s", source);
    if (format && strcmp(format, "edges") == 0) {
        return builder_set(builder, "scene.model", "repel", (Origin){0}, error) &&
               builder_set(builder, "scene.edges", source, (Origin){0}, error);
    }
    if (is_scene) {
        return read_scene_file(builder, source, error);
    }
    return builder_set(builder, "scene.bodies", source, (Origin){0}, error) &&
           (!request->input_format ||
            builder_set(builder, "replay.format", request->input_format, (Origin){0}, error));
}

static bool can_be_joined(const char *source, const char *input_format)
{
    const char *format = input_format ? input_format : input_format_of_path(source);
    return !builtin_scene_path(source) && strcmp(source, "-") != 0 &&
           !(format && (strcasecmp(format, "scene") == 0 || strcasecmp(format, "edges") == 0));
}

static bool check_sources(const SceneRequest *request, Error *error)
{
    for (size_t i = 0; i < request->more_source_count; i++) {
        const char *other = request->more_sources[i];
        if (!can_be_joined(request->source, request->input_format) ||
            !can_be_joined(other, request->input_format)) {
            return error_input(error,
                               "one scene or file at a time, unless they are the files of a "
                               "trajectory; but got '%.200s' and '%.200s'",
                               request->source, other);
        }
    }
    return true;
}

/* Comes first, since the value of "--set scene.count 5" is taken for the scene's name. */
static bool check_overrides(const SceneBuilder *builder, const SceneRequest *request, Error *error)
{
    for (size_t i = 0; i < request->override_count; i++) {
        if (!strchr(request->overrides[i], '=')) {
            error_input(error, "expected SECTION.KEY=VALUE");
            return builder_blame(builder, (Origin){.argument = request->overrides[i]}, error);
        }
    }
    return true;
}

static bool apply_override(SceneBuilder *builder, const char *argument, Error *error)
{
    char *name = strdup(argument);
    if (!name) {
        return error_no_memory(error);
    }
    char *value = name;
    strsep(&value, "=");
    const bool applied = builder_set(builder, line_trim(name), line_trim(value),
                                     (Origin){.argument = argument}, error);
    free(name);
    return applied;
}

static bool check_state(const SceneBuilder *builder, Error *error)
{
    const char *path = builder->scene->state_path;
    if (path[0] && access(path, R_OK) != 0) {
        error_input(error, "%s: %s; with scene.state empty, the scene starts afresh", path,
                    strerror(errno));
        return builder_blame_key(builder, "scene.state", error);
    }
    return true;
}

static bool complete(SceneBuilder *builder, const SceneRequest *request, Error *error)
{
    builder->scene->warnings = request->warnings;
    if (!check_overrides(builder, request, error) || !check_sources(request, error) ||
        !read_source(builder, request, error)) {
        return false;
    }
    for (size_t i = 0; i < request->more_source_count; i++) {
        if (!builder_add_bodies(builder, request->more_sources[i], (Origin){0}, error)) {
            return false;
        }
    }
    if (request->columns &&
        !builder_set(builder, "scene.columns", request->columns, (Origin){0}, error)) {
        return false;
    }
    if (request->topology &&
        !builder_set(builder, "replay.topology", request->topology, (Origin){0}, error)) {
        return false;
    }
    for (size_t i = 0; i < request->override_count; i++) {
        if (!apply_override(builder, request->overrides[i], error)) {
            return false;
        }
    }
    /* What is in the file of bodies may choose the model, on which the defaults depend. */
    if (!scene_bodies_read(builder, request->follow, error)) {
        return false;
    }
    if (!builder_complete(builder, error)) {
        return false;
    }
    preferences_apply(request->preferences, builder);
    return check_state(builder, error) && scene_bodies_settle(builder, error) &&
           scene_schema.models[builder->scene->model]->resolve(builder, error);
}

/* So that a printed scene runs from any folder. A pipe has no path. */
static void anchor_path(char path[PATH_MAX])
{
    char absolute[PATH_MAX];
    if (path[0] && !builtin_is_path(path) && strcmp(path, "-") != 0) {
        snprintf(path, PATH_MAX, "%s", realpath(path, absolute) ? absolute : "-");
    }
}

Scene *scene_load(const SceneRequest *request, Error *error)
{
    Scene *scene = calloc(1, sizeof *scene);
    if (!scene || !(scene->data = calloc(1, sizeof *scene->data))) {
        free(scene);
        error_no_memory(error);
        return NULL;
    }
    SceneBuilder builder = {scene, .file = request->source};
    if (!builder_start(&builder, &scene_schema, error) || !complete(&builder, request, error)) {
        scene_destroy(scene);
        return NULL;
    }
    if (scene->more_bodies.count == 0) {
        anchor_path(scene->bodies_path);
    }
    anchor_path(scene->edges_path);
    anchor_path(scene->state_path);
    anchor_path(scene->topology_path);
    return scene;
}

void scene_destroy(Scene *scene)
{
    if (scene) {
        trajectory_destroy(scene->data->recording);
        body_table_release(&scene->data->bodies);
        edge_list_release(&scene->data->graph);
        free(scene->data->more_bodies.items);
        free(scene->data->rings.items);
        free(scene->data);
        builder_release_scene(scene);
    }
    free(scene);
}

void scene_shed_table(Scene *scene)
{
    if (scene_schema.models[scene->model]->sheds_table) {
        body_table_shed(&scene->data->bodies);
    }
}

int scene_clock_rate(const Scene *scene, int fps)
{
    const int recorded_fps = (int)scene->script.take.fps;
    return !scene->data->recording ? TICKS_PER_SECOND : recorded_fps > 0 ? recorded_fps : fps;
}

FileFate scene_file_fate(const Scene *scene)
{
    return scene->data->recording ? trajectory_state(scene->data->recording).fate : FILE_UNCHANGED;
}
