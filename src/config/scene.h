/* A scene: a validated value for every key, and any bodies read from a file. Once loaded it does
 * not change, so any thread may read it. */
#ifndef GRAVITTY_CONFIG_SCENE_H
#define GRAVITTY_CONFIG_SCENE_H

#include <limits.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/warnings.h"
#include "config/settings.h"
#include "io/body_table.h"
#include "io/file_watch.h"
#include "models/fluid/settings.h"
#include "models/gravity/settings.h"
#include "models/impact/settings.h"
#include "models/repel/settings.h"
#include "models/replay/settings.h"

typedef struct Scene {
    char name[SETTING_WORD_BYTES]; /* For the status line; safe to show. */
    char file[PATH_MAX];           /* What was loaded; "" for a built-in scene. */

    ModelKind model;
    size_t count;
    size_t dimensions;
    /* "" when the model makes up its own bodies. Otherwise an absolute path, "-" for a table that
     * came down a pipe, or "builtin:NAME". */
    char bodies_path[PATH_MAX];
    char bodies_name[PATH_MAX];       /* The same as it was given, for messages. */
    char columns[SETTING_TEXT_BYTES]; /* Names for the table's columns, or "". */
    BodyTable bodies;
    /* In place of `bodies`, for the replay model. Playing moves it on, so it serves one model at a
     * time. */
    struct Trajectory *recording;
    char edges_path[PATH_MAX]; /* Like bodies_path. */
    Warnings *warnings;        /* The request's, for readers and models to add to. */

    TimeSettings time;
    LookSettings look;
    SixelEncoderChoice sixel_encoder;
    CameraChoice camera;

    GravitySettings gravity;
    WallSettings wall;
    CollisionSettings collisions;
    SystemSettings system;

    RepelSettings repel;
    ImpactSettings impact;
    FluidSettings fluid;
    ReplaySettings replay;
} Scene;

/* What the command line says about the scene. */
typedef struct SceneRequest {
    const char *source;           /* A built-in scene, a file, or "-" for standard input. */
    const char *input_format;     /* --input-format, or NULL to go by the extension. */
    const char *columns;          /* --columns, or NULL. */
    const char *const *overrides; /* Each "section.key=value". */
    size_t override_count;
    bool follow;        /* --follow */
    Warnings *warnings; /* Must outlive the scene. May be NULL. */
} SceneRequest;

Scene *scene_load(const SceneRequest *request, Error *error);
void scene_destroy(Scene *scene);

/* Saves memory once the scene's model has been created, if no other will be. */
void scene_shed_table(Scene *scene);

/* What has become of the file that the scene follows. Only for the thread that plays it. */
FileFate scene_file_fate(const Scene *scene);

/* Appends the scene as a file that gives the same run. */
void scene_print(const Scene *scene, Buffer *text);

/* The built-in scenes in turn, the default first; NULL past the last. */
const char *scene_builtin_name(size_t index);

/* Appends a line for each built-in scene: its name and what it shows. */
void scene_list(Buffer *text);

#endif
