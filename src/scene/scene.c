#include "scene/scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "scene/builtin.h"
#include "scene/input_format.h"
#include "scene/scene_bodies.h"
#include "scene/scene_file.h"
#include "scene/scene_models.h"
#include "scene/trajectory.h"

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

static bool read_scene_file(Draft *draft, const char *path, Error *error)
{
    LineReader *reader = builtin_or_file_open(path, error);
    if (!reader) {
        return false;
    }
    draft->file = line_reader_name(reader);
    find_folder(path, draft->folder);
    const bool read = scene_file_read(draft, reader, error);
    line_reader_close(reader);
    return read;
}

static bool read_source(Draft *draft, const SceneRequest *request, Error *error)
{
    Scene *scene = draft->scene;
    const char *source = request->source;
    const char *builtin = builtin_scene_path(source);
    const char *slash = strrchr(source, '/');
    snprintf(scene->name, sizeof scene->name, "%s",
             strcmp(source, "-") == 0 ? "stdin"
             : slash                  ? slash + 1
                                      : source);
    text_make_safe(scene->name);

    InputFormat format = input_format_of_path(source);
    if (request->input_format && !input_format_named(request->input_format, &format, error)) {
        return false;
    }
    if (builtin && (!request->input_format || format == INPUT_SCENE)) {
        return read_scene_file(draft, builtin, error);
    }
    if (builtin && access(source, F_OK) != 0) {
        return error_input(error, "--input-format needs a file, or - for standard input");
    }
    if (!check_not_mistyped(source, error)) {
        return false;
    }
    snprintf(scene->file, sizeof scene->file, "%s", source);
    if (format == INPUT_EDGES) {
        return draft_set(draft, "scene.model", "repel", (Origin){0}, error) &&
               draft_set(draft, "scene.edges", source, (Origin){0}, error);
    }
    if (format == INPUT_SCENE) {
        return read_scene_file(draft, source, error);
    }
    return draft_set(draft, "scene.bodies", source, (Origin){0}, error) &&
           (!request->input_format ||
            draft_set(draft, "replay.format", request->input_format, (Origin){0}, error));
}

/* Comes first, since the value of "--set scene.count 5" is taken for the scene's name. */
static bool check_overrides(const Draft *draft, const SceneRequest *request, Error *error)
{
    for (size_t i = 0; i < request->override_count; i++) {
        if (!strchr(request->overrides[i], '=')) {
            error_input(error, "expected SECTION.KEY=VALUE");
            return draft_blame(draft, (Origin){.argument = request->overrides[i]}, error);
        }
    }
    return true;
}

static bool apply_override(Draft *draft, const char *argument, Error *error)
{
    char *name = strdup(argument);
    if (!name) {
        return error_no_memory(error);
    }
    char *value = name;
    strsep(&value, "=");
    const bool applied =
        draft_set(draft, line_trim(name), line_trim(value), (Origin){.argument = argument}, error);
    free(name);
    return applied;
}

static bool complete(Draft *draft, const SceneRequest *request, Error *error)
{
    draft->scene->warnings = request->warnings;
    if (!check_overrides(draft, request, error) || !read_source(draft, request, error)) {
        return false;
    }
    if (request->columns &&
        !draft_set(draft, "scene.columns", request->columns, (Origin){0}, error)) {
        return false;
    }
    for (size_t i = 0; i < request->override_count; i++) {
        if (!apply_override(draft, request->overrides[i], error)) {
            return false;
        }
    }
    /* What is in the file of bodies may choose the model, on which the defaults depend. */
    if (!scene_bodies_read(draft, request->follow, error)) {
        return false;
    }
    draft_fill_defaults(draft);
    return draft_check_keys_read(draft, error) && scene_bodies_settle(draft, error) &&
           scene_models[draft->scene->model]->resolve(draft, error);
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
    Draft draft;
    Scene *scene = NULL;
    if (draft_init(&draft, request->source, error) && complete(&draft, request, error)) {
        scene = draft.scene;
        draft.scene = NULL;
        anchor_path(scene->bodies_path);
        anchor_path(scene->edges_path);
    }
    draft_release(&draft);
    return scene;
}

void scene_destroy(Scene *scene)
{
    if (scene) {
        if (scene_models[scene->model]->release) {
            scene_models[scene->model]->release(scene);
        }
        trajectory_destroy(scene->recording);
        body_table_release(&scene->bodies);
    }
    free(scene);
}

void scene_shed_table(Scene *scene)
{
    if (scene_models[scene->model]->sheds_table) {
        body_table_shed(&scene->bodies);
    }
}

FileFate scene_file_fate(const Scene *scene)
{
    return scene->recording ? trajectory_state(scene->recording).fate : FILE_UNCHANGED;
}
