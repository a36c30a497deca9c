#include "models/scene_bodies.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "config/builtin.h"
#include "io/trajectory/trajectory.h"
#include "models/registry.h"
#include "models/scene_data.h"
#include "models/scene_series.h"
#include "models/scene_topology.h"

/* What a scene file says of its own bodies does not bind a table that --set swaps in. */
static bool is_stated(const SceneBuilder *builder, const char *name)
{
    const KeyState *key = builder_key(builder, name);
    const bool table_swapped = builder_key(builder, "scene.bodies")->origin.argument != NULL;
    return !key->automatic && (key->origin.argument || (key->origin.line > 0 && !table_swapped));
}

static bool settle_count(SceneBuilder *builder, Error *error)
{
    Scene *scene = builder->scene;
    size_t moving = 0;
    for (size_t i = 0; i < scene->data->bodies.rows.count; i++) {
        moving += !scene->data->bodies.rows.items[i].fixed;
    }
    if (is_stated(builder, "scene.count") && scene->count != moving) {
        error_input(error, "scene.count is %zu, but the %s has %zu moving bodies; leave it at auto",
                    scene->count, scene->bodies_path[0] ? "table" : "scene", moving);
        return builder_blame_key(builder, "scene.count", error);
    }
    scene->count = moving;
    return true;
}

static bool settle_dimensions(SceneBuilder *builder, Error *error)
{
    Scene *scene = builder->scene;
    if (!is_stated(builder, "scene.dimensions")) {
        const KeyState *key = builder_key(builder, "scene.dimensions");
        scene->dimensions = key->origin.line > 0 && !key->automatic ? scene->dimensions : 2;
    }
    for (size_t i = 0; i < scene->data->bodies.rows.count && scene->dimensions == 2; i++) {
        const TableBody *body = &scene->data->bodies.rows.items[i];
        if (body->position[2] == 0.0 && body->velocity[2] == 0.0) {
            continue;
        }
        if (is_stated(builder, "scene.dimensions") && body->line == 0) {
            error_input(error, "scene.dimensions is 2, but %s%.60s leaves the plane",
                        body->name[0] ? "" : "a body", body->name);
            return builder_blame_key(builder, "scene.dimensions", error);
        }
        if (is_stated(builder, "scene.dimensions")) {
            error_input(error, "scene.dimensions is 2, but line %u of the table has a z or vz",
                        body->line);
            return builder_blame_key(builder, "scene.dimensions", error);
        }
        scene->dimensions = 3;
    }
    return true;
}

static Reader *open_file(SceneBuilder *builder, bool follow, Error *error)
{
    Scene *scene = builder->scene;
    memcpy(scene->data->bodies_name, scene->bodies_path, sizeof scene->data->bodies_name);
    LineReader *input = builtin_or_file_open(scene->data->bodies_name, error);
    if (!input) {
        const Origin origin = builder_key(builder, "scene.bodies")->origin;
        if (origin.line > 0 || origin.argument) {
            builder_blame(builder, origin, error);
        }
        return NULL;
    }
    input->warnings = scene->warnings;
    input_state(input->input)->follows = follow;
    const ReaderType *type = reader_choose(&scene->format, input, error);
    if (!type) {
        line_reader_close(input);
        return NULL;
    }
    return reader_open(type, input, scene->columns, error);
}

/* The reader then belongs to the scene's recording. */
static Reader *open_recording(SceneBuilder *builder, bool follow, Error *error)
{
    Scene *scene = builder->scene;
    builder_key(builder, "replay.format")->settled = true;
    Reader *reader = scene->more_bodies.count > 0 ? scene_series_open(scene, follow, error)
                                                  : open_file(builder, follow, error);
    scene->data->recording = reader ? trajectory_create(reader, error) : NULL;
    return scene->data->recording ? reader : NULL;
}

static bool choose_replay(SceneBuilder *builder, Error *error)
{
    KeyState *key = builder_key(builder, "scene.model");
    if (key->settled && builder->scene->model != MODEL_REPLAY) {
        error_input(error,
                    "%.200s is a recording, which only the replay model plays; to start from one "
                    "of its frames, write that as a table with --skip N -n 1 -o FILE.csv",
                    builder->scene->data->bodies_name);
        return builder_blame(builder, key->origin, error);
    }
    key->settled = true;
    builder->scene->model = MODEL_REPLAY;
    return true;
}

/* What begins as one body's path may be a table sorted by body, which only a later row shows. */
static bool check_lone_path(Trajectory *recording, Error *error)
{
    if (trajectory_frame(recording)->count > 1) {
        return true;
    }
    trajectory_aim(recording, UINT64_MAX);
    if (trajectory_advance(recording, INFINITY, error) == READ_FAILED) {
        return false;
    }
    trajectory_aim(recording, 0);
    return trajectory_advance(recording, INFINITY, error) != READ_FAILED;
}

bool scene_bodies_read(SceneBuilder *builder, bool follow, Error *error)
{
    Scene *scene = builder->scene;
    if (!scene->bodies_path[0] && scene->more_bodies.count == 0) {
        return (!follow || error_input(error, "--follow needs a trajectory to read")) &&
               (!scene->topology_path[0] ||
                error_input(error, "--topology needs a trajectory, whose atoms it names"));
    }
    Reader *reader =
        scene_topology_find(builder, error) ? open_recording(builder, follow, error) : NULL;
    if (!reader || !scene_topology_attach(scene, error)) {
        return false;
    }
    /* A file's faults come out before the screen is taken. A pipe is waited for later. */
    const bool is_table = reader->type->check_start && !follow && !scene->topology_path[0];
    const bool is_file = trajectory_state(scene->data->recording).seekable && !follow;
    if ((is_table || is_file) &&
        trajectory_advance(scene->data->recording, INFINITY, error) != READ_OK) {
        return false;
    }
    const bool simulated = scene->model == MODEL_GRAVITY && reader->held.line == 0;
    if (is_table && reader->details.orbits.count > 0 && !simulated) {
        error_input(error, "orbital elements can only start the gravity model, from one frame");
        return error_locate(error, scene->data->bodies_name, reader->held.line);
    }
    if (!is_table || scene->model == MODEL_REPLAY || reader->held.line > 0) {
        return (!is_table || !is_file || check_lone_path(scene->data->recording, error)) &&
               choose_replay(builder, error);
    }
    reader->shown = scene->look.color_by;
    string_table_seal(reader->strings);
    if (!reader->type->check_start(reader, error) ||
        !body_table_fill(&scene->data->bodies, trajectory_take_frame(scene->data->recording),
                         error)) {
        return false;
    }
    memcpy(scene->data->bodies.units, reader->units, sizeof reader->units);
    scene->data->bodies.names = *reader->strings;
    *reader->strings = (StringTable){0};
    scene->data->bodies.details = reader->details;
    reader->details = (BodyDetails){0};
    trajectory_destroy(scene->data->recording);
    scene->data->recording = NULL;
    return true;
}

bool scene_bodies_settle(SceneBuilder *builder, Error *error)
{
    if (builder->scene->data->recording) {
        return true;
    }
    if (builder->scene->columns[0] && !builder->scene->bodies_path[0]) {
        error_input(error, "columns are named, but the scene has no body table");
        return builder_blame_key(builder, "scene.columns", error);
    }
    const SceneModel *model = builder->scene->schema->models[builder->scene->model];
    if (model->add_bodies && !model->add_bodies(builder, error)) {
        return false;
    }
    if (builder->scene->bodies_path[0] || builder->scene->data->bodies.rows.count > 0) {
        return settle_count(builder, error) && settle_dimensions(builder, error);
    }
    builder_fall_back(builder, "scene.count");
    builder_fall_back(builder, "scene.dimensions");
    return true;
}
