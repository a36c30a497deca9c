/* Ends one run and begins the next: another scene, or the same again. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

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
    if (path && !take_open(&driver->take, path, scene, header, driver->director.rate, error)) {
        return false;
    }
    /* Tab comes back to a trajectory where it was left. */
    const Model *model = driver->run->model;
    if (model->type->recorded && model->ticks > 0) {
        take_action(&driver->take, 0, model->type->bindings,
                    &(Action){"step", .amount = (double)model->ticks});
    }
    return true;
}

static void end_run(Driver *driver)
{
    if (driver->run) {
        take_close(&driver->take, driver->clock, driver->run->model);
    }
    director_stop(&driver->director);
    run_let_go(driver->run);
}

/* The take must have the view before a restart changes it. */
static void rewind_run(Driver *driver)
{
    take_sample(&driver->take, driver->clock);
    director_rewind(&driver->director);
}

void driver_release(Driver *driver)
{
    take_sample(&driver->take, driver->clock);
    end_run(driver);
    playlist_release(&driver->playlist);
    tour_release(&driver->tour);
    free(driver->queue.items);
}

/* With how far it has spun, which a restart would forget. A script's spin starts again. */
static CameraSettings camera_to_keep(const Driver *driver)
{
    const Scene *scene = driver->run->scene;
    CameraSettings camera = scene->camera;
    camera.azimuth += scene->script.cues.count == 0 ? driver->director.direction.course.spun : 0.0;
    return camera;
}

/* A restart may load the scene anew, and must not undo what the viewer's keys have done. */
static void keep_view(Scene *scene, const Driver *driver)
{
    const Scene *before = driver->run->scene;
    scene->camera = camera_to_keep(driver);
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
    driver->scene_changes +=
        move != 0 || (driver->run && driver->run->scene->model != scene->model);
    end_run(driver);
    driver->run = run;
    tour_arrive(&driver->tour, scene, driver->playlist.place + driver->playlist.round);
    driver->queue.count = driver->frame = driver->goal = driver->clock = driver->stride = 0;
    driver->departed = driver->seeks_last = driver->has_pictured = false;
    return director_start(&driver->director, scene, run->model, driver->fps, error) &&
           (run->model->waiting || director_find_followed(&driver->director, run->model, error)) &&
           open_take(driver, error) && driver_tell_of_window(driver, error) &&
           driver_follow_cues(driver, error);
}

static bool is_pipe(const char *path)
{
    struct stat status;
    return strcmp(path, "-") == 0 || (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

static bool is_from_pipe(const Scene *scene)
{
    return is_pipe(scene->file) || is_pipe(scene->bodies_path) || is_pipe(scene->edges_path);
}

/* A scene that the user has changed is loaded again, so that it starts as it would with --set. */
bool driver_change_scene(Driver *driver, int move, Error *error)
{
    Playlist *playlist = &driver->playlist;
    playlist->own_is_spoilt |=
        playlist->changes.count > 0 && driver->run->is_own && !is_from_pipe(driver->run->scene);
    rewind_run(driver);
    Run *run = playlist_start(playlist, move, error);
    if (run && move == 0 && driver->run) {
        keep_view(run->loaded ? run->loaded : driver->own_scene, driver);
    }
    return run && begin_run(driver, run, move, error);
}

/* The mouse moves the camera without setting keys. A script's camera starts again with it. */
static void keep_camera(Changes *changes, const Driver *driver)
{
    Scene seen = *driver->run->scene;
    seen.camera = camera_to_keep(driver);
    const Key *key;
    for (size_t i = 0; seen.script.cues.count == 0 && (key = schema_key(seen.schema, i)); i++) {
        if (key_is_in(key, "camera") && key->type != KEY_WORD) {
            char value[2 * SETTING_WORD_BYTES];
            scene_value(&seen, key, value, sizeof value);
            changes_keep(changes, key->name, value);
        }
    }
}

bool driver_restart_with(Driver *driver, const Key *key, const char *value, Error *error)
{
    const Scene *scene = driver->run->scene;
    if (is_from_pipe(scene) || (key->type == KEY_PATH && strcmp(value, "-") == 0)) {
        return error_input(error, "%s needs a restart, and a pipe cannot be read again", key->name);
    }
    Changes *changes = &driver->playlist.changes;
    const Changes before = *changes;
    if (strcmp(key->name, "scene.model") == 0) {
        changes->count = 0;
    } else if (key->type != KEY_PATH) {
        keep_camera(changes, driver);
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
    rewind_run(driver);
    return begin_run(driver, run, 0, error);
}
