#include "models/scene_bodies.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "config/builtin.h"
#include "io/foreign.h"
#include "io/input_format.h"
#include "io/table/horizons.h"
#include "io/trajectory/trajectory.h"
#include "models/registry.h"
#include "models/scene_data.h"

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
        error_input(error,
                    "scene.count is %zu, but the table has %zu moving bodies; leave it at auto",
                    scene->count, moving);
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
        if (is_stated(builder, "scene.dimensions")) {
            error_input(error, "scene.dimensions is 2, but line %u of the table has a z or vz",
                        body->line);
            return builder_blame_key(builder, "scene.dimensions", error);
        }
        scene->dimensions = 3;
    }
    return true;
}

/* LAMMPS dumps go by all sorts of names, such as dump.melt, and their first word is unmistakable.
 */
static bool choose_format(const Scene *scene, LineReader *reader, RecordingFormat *format,
                          Error *error)
{
    *format = scene->format;
    if (*format != RECORDING_AUTO) {
        return true;
    }
    const InputFormat by_name = input_format_of_path(scene->bodies_path);
    if (by_name == INPUT_XYZ || by_name == INPUT_LAMMPS) {
        *format = by_name == INPUT_XYZ ? RECORDING_XYZ : RECORDING_LAMMPS;
        return true;
    }
    size_t length;
    const char *head = line_reader_peek(reader, &length, error);
    if (!head) {
        return false;
    }
    *format = lammps_is_first_line(head) ? RECORDING_LAMMPS
              : horizons_is_head(head)   ? RECORDING_HORIZONS
                                         : RECORDING_TABLE;
    return *format != RECORDING_TABLE || foreign_check(scene->bodies_path, head, length, error) ||
           error_locate(error, line_reader_name(reader), 0);
}

static FrameParser *create_parser(Scene *scene, LineReader *reader, bool follow, Error *error)
{
    RecordingFormat *format = &scene->format;
    bool framed = true;
    FrameParser *parser = NULL;
    if (!choose_format(scene, reader, format, error)) {
        return NULL;
    }
    if (*format == RECORDING_TABLE) {
        parser = table_parser_create(reader, scene->columns, &framed, error);
    } else if (*format == RECORDING_LAMMPS) {
        parser = lammps_parser_create(scene->columns, error);
    } else if (scene->columns[0] || (follow && *format == RECORDING_HORIZONS)) {
        error_input(error, "%s does not apply to this format", follow ? "--follow" : "--columns");
        error_locate(error, line_reader_name(reader), 0);
    } else if (*format == RECORDING_XYZ) {
        parser = xyz_parser_create(error);
    } else if (horizons_to_table(reader, error)) {
        parser = table_parser_create(reader, "", &framed, error);
    }
    if (parser && follow && !framed) {
        frame_parser_destroy(parser);
        error_input(error, "--follow waits for more frames, and this table has no frame column");
        error_locate(error, line_reader_name(reader), 0);
        return NULL;
    }
    return parser;
}

static bool open_recording(SceneBuilder *builder, bool follow, Error *error)
{
    Scene *scene = builder->scene;
    memcpy(scene->data->bodies_name, scene->bodies_path, sizeof scene->data->bodies_name);
    LineReader *reader = builtin_or_file_open(scene->data->bodies_name, error);
    if (!reader) {
        const Origin origin = builder_key(builder, "scene.bodies")->origin;
        return (origin.line > 0 || origin.argument) && builder_blame(builder, origin, error);
    }
    line_reader_set_warnings(reader, scene->warnings);
    if (follow) {
        input_follow(line_reader_input(reader));
    }
    FrameParser *parser = create_parser(scene, reader, follow, error);
    if (!parser) {
        line_reader_close(reader);
        return false;
    }
    builder_key(builder, "replay.format")->settled = true;
    scene->data->recording = trajectory_create(reader, parser, error);
    return scene->data->recording != NULL;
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
    if (trajectory_frame(recording)->bodies.count > 1 || trajectory_state(recording).drained) {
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
    if (!scene->bodies_path[0]) {
        return !follow || error_input(error, "--follow needs a trajectory to read");
    }
    if (!open_recording(builder, follow, error)) {
        return false;
    }
    /* A file's faults come out before the screen is taken. A pipe is waited for later. */
    const RecordingFormat format = scene->format;
    const bool is_table = (format == RECORDING_TABLE || format == RECORDING_HORIZONS) && !follow;
    const bool is_file = trajectory_state(scene->data->recording).seekable && !follow;
    if ((is_table || is_file) &&
        trajectory_advance(scene->data->recording, INFINITY, error) != READ_OK) {
        return false;
    }
    if (!is_table || scene->model == MODEL_REPLAY ||
        !trajectory_state(scene->data->recording).drained) {
        return (!is_table || !is_file || check_lone_path(scene->data->recording, error)) &&
               choose_replay(builder, error);
    }
    if (!trajectory_give_table(scene->data->recording, &scene->data->bodies, error)) {
        return false;
    }
    trajectory_destroy(scene->data->recording);
    scene->data->recording = NULL;
    return true;
}

bool scene_bodies_settle(SceneBuilder *builder, Error *error)
{
    if (builder->scene->data->recording) {
        return true;
    }
    if (builder->scene->bodies_path[0]) {
        return settle_count(builder, error) && settle_dimensions(builder, error);
    }
    if (builder->scene->columns[0]) {
        error_input(error, "columns are named, but the scene has no body table");
        return builder_blame_key(builder, "scene.columns", error);
    }
    builder_fall_back(builder, "scene.count");
    builder_fall_back(builder, "scene.dimensions");
    return true;
}
