/* A scene from the command line: its settings, and the data in the files that they name. */
#ifndef GRAVITTY_MODELS_SCENE_LOAD_H
#define GRAVITTY_MODELS_SCENE_LOAD_H

#include "config/builtin.h"
#include "config/preferences.h"
#include "io/file_watch.h"
#include "models/scene_data.h"

/* What the command line says about the scene. */
typedef struct SceneRequest {
    const char *source;              /* A built-in scene, a file, or "-" for standard input. */
    const char *const *more_sources; /* The other files of a trajectory. */
    size_t more_source_count;
    const char *input_format;     /* --input-format, or NULL to go by the extension. */
    const char *columns;          /* --columns, or NULL. */
    const char *topology;         /* --topology, or NULL. */
    const char *const *overrides; /* Each "section.key=value". */
    size_t override_count;
    const Preferences *preferences; /* May be NULL. */
    bool follow;                    /* --follow */
    Warnings *warnings;             /* Must outlive the scene. May be NULL. */
} SceneRequest;

Scene *scene_load(const SceneRequest *request, Error *error);
void scene_destroy(Scene *scene);

/* Saves memory once the scene's model has been created, if no other will be. */
void scene_shed_table(Scene *scene);

/* How many times a second the show's clock counts: in ticks, or in a trajectory's frames. */
int scene_clock_rate(const Scene *scene, int fps);

/* What has become of the file that the scene follows. Only for the thread that plays it. */
FileFate scene_file_fate(const Scene *scene);

#endif
