/* Ends one run and begins the next: another scene, or the same again. */
#include <stdlib.h>
#include <string.h>

#include "app/driver/acting.h"

static bool open_take(Driver *driver, Error *error)
{
    const char *path = driver->playlist.options->record_path;
    const Scene *scene = driver->run->scene;
    const float aspect = scene->script.take.aspect;
    const TakeHeader header = {
        .version = TAKE_VERSION,
        .has_seed = true,
        .seed = driver->run->seed,
        .aspect = aspect > 0.0f ? aspect : driver->playlist.config.aspect,
        .fps = driver->run->model->type->recorded ? (uint64_t)driver->director.rate : 0,
    };
    return !path || take_open(&driver->take, path, scene, header, driver->director.rate, error);
}

static void end_run(Driver *driver)
{
    if (driver->run) {
        take_close(&driver->take, driver->clock, driver->run->model);
    }
    director_stop(&driver->director);
    run_let_go(driver->run);
}

void driver_release(Driver *driver)
{
    end_run(driver);
    playlist_release(&driver->playlist);
    tour_release(&driver->tour);
    free(driver->queue.items);
}

/* A restart may load the scene anew, and must not undo what the viewer's keys have done. */
static void keep_view(Scene *scene, const Scene *before)
{
    scene->camera = before->camera;
    scene->select = before->select;
    scene->look.bloom = before->look.bloom;
    scene->look.grid = before->look.grid;
    scene->look.trails = before->look.trails;
}

static bool begin_run(Driver *driver, Run *run, int move, Error *error)
{
    Scene *scene = run->loaded ? run->loaded : driver->own_scene;
    if (driver->run && driver->theme_chosen) {
        scene->look.theme = driver->run->scene->look.theme;
    }
    end_run(driver);
    driver->run = run;
    tour_arrive(&driver->tour, scene, driver->playlist.place + driver->playlist.round);
    driver->scene_changes += move != 0;
    driver->queue.count = driver->frame = driver->goal = driver->clock = driver->stride = 0;
    driver->departed = driver->seeks_last = driver->has_pictured = false;
    return director_start(&driver->director, scene, run->model, driver->fps, error) &&
           (run->model->waiting || director_find_followed(&driver->director, run->model, error)) &&
           open_take(driver, error) && driver_tell_of_window(driver, error) &&
           driver_follow_cues(driver, error);
}

bool driver_change_scene(Driver *driver, int move, Error *error)
{
    director_rewind(&driver->director);
    Run *run = playlist_start(&driver->playlist, move, error);
    if (run && move == 0 && driver->run) {
        keep_view(run->loaded ? run->loaded : driver->own_scene, driver->run->scene);
    }
    return run && begin_run(driver, run, move, error);
}

/* The mouse moves the camera without setting keys. A script's camera starts again with it. */
static void keep_camera(Changes *changes, const Scene *scene)
{
    const Key *key;
    for (size_t i = 0; scene->script.cues.count == 0 && (key = schema_key(scene->schema, i)); i++) {
        if (key_is_in(key, "camera") && key->type == KEY_REAL) {
            char value[2 * SETTING_WORD_BYTES];
            scene_value(scene, key, value, sizeof value);
            changes_keep(changes, key->name, value);
        }
    }
}

bool driver_restart_with(Driver *driver, const Key *key, const char *value, Error *error)
{
    const Scene *scene = driver->run->scene;
    if (strcmp(scene->file, "-") == 0 || strcmp(scene->bodies_path, "-") == 0 ||
        strcmp(scene->edges_path, "-") == 0 || (key->type == KEY_PATH && strcmp(value, "-") == 0)) {
        return error_input(error, "%s needs a restart, and a pipe cannot be read again", key->name);
    }
    Changes *changes = &driver->playlist.changes;
    const Changes before = *changes;
    if (strcmp(key->name, "scene.model") == 0) {
        changes->count = 0;
    } else if (key->type != KEY_PATH) {
        keep_camera(changes, scene);
    }
    if (scene->state_path[0] && !key->live) {
        changes_keep(changes, "scene.state", "");
    }
    changes_keep(changes, key->name, value);
    changes->need_loading = true;
    Run *run = playlist_start(&driver->playlist, 0, error);
    if (!run) {
        *changes = before;
        return false;
    }
    director_rewind(&driver->director);
    return begin_run(driver, run, 0, error);
}
