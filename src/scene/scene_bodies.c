#include "scene/scene_bodies.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "scene/builtin.h"

/* What a scene file says of its own bodies does not bind a table that --set swaps in. */
static bool is_stated(const Draft *draft, const char *name)
{
    const DraftKey *key = draft_key(draft, name);
    const bool table_swapped = draft_key(draft, "scene.bodies")->origin.argument != NULL;
    return !key->automatic && (key->origin.argument || (key->origin.line > 0 && !table_swapped));
}

static bool settle_count(Draft *draft, Error *error)
{
    Scene *scene = draft->scene;
    size_t moving = 0;
    for (size_t i = 0; i < scene->bodies.rows.count; i++) {
        moving += !scene->bodies.rows.items[i].fixed;
    }
    if (is_stated(draft, "scene.count") && scene->count != moving) {
        error_input(error,
                    "scene.count is %zu, but the table has %zu moving bodies; leave it at auto",
                    scene->count, moving);
        return draft_blame(draft, draft_key(draft, "scene.count")->origin, error);
    }
    scene->count = moving;
    return true;
}

static bool settle_dimensions(Draft *draft, Error *error)
{
    Scene *scene = draft->scene;
    if (!is_stated(draft, "scene.dimensions")) {
        const DraftKey *key = draft_key(draft, "scene.dimensions");
        scene->dimensions = key->origin.line > 0 && !key->automatic ? scene->dimensions : 2;
    }
    for (size_t i = 0; i < scene->bodies.rows.count && scene->dimensions == 2; i++) {
        const TableBody *body = &scene->bodies.rows.items[i];
        if (body->position[2] == 0.0 && body->velocity[2] == 0.0) {
            continue;
        }
        if (is_stated(draft, "scene.dimensions")) {
            error_input(error, "scene.dimensions is 2, but line %u of the table has a z or vz",
                        body->line);
            return draft_blame(draft, draft_key(draft, "scene.dimensions")->origin, error);
        }
        scene->dimensions = 3;
    }
    return true;
}

/* So that a printed scene runs from any folder. A pipe has no path. */
static void anchor_path(char path[PATH_MAX])
{
    char absolute[PATH_MAX];
    if (!builtin_is_path(path) && strcmp(path, "-") != 0) {
        snprintf(path, PATH_MAX, "%s", realpath(path, absolute) ? absolute : "-");
    }
}

static bool read_table(Draft *draft, Error *error)
{
    Scene *scene = draft->scene;
    LineReader *reader = builtin_or_file_open(scene->bodies_path, error);
    if (!reader) {
        const Origin origin = draft_key(draft, "scene.bodies")->origin;
        return (origin.line > 0 || origin.argument) && draft_blame(draft, origin, error);
    }
    const bool read = body_table_read(&scene->bodies, reader, scene->columns, error);
    line_reader_close(reader);
    anchor_path(scene->bodies_path);
    return read;
}

bool scene_bodies_load(Draft *draft, Error *error)
{
    if (draft->scene->bodies_path[0]) {
        return read_table(draft, error) && settle_count(draft, error) &&
               settle_dimensions(draft, error);
    }
    if (draft->scene->columns[0]) {
        error_input(error, "columns are named, but the scene has no body table");
        return draft_blame(draft, draft_key(draft, "scene.columns")->origin, error);
    }
    draft_fall_back(draft, "scene.count");
    draft_fall_back(draft, "scene.dimensions");
    return true;
}
