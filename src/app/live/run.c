#include "app/live/run.h"

#include <stdlib.h>
#include <string.h>

Run *run_hold(Run *run)
{
    run->holders++;
    return run;
}

void run_let_go(Run *run)
{
    if (run && --run->holders == 0) {
        model_destroy(run->model);
        scene_destroy(run->loaded);
        free(run);
    }
}

Playlist playlist_make(const Options *options, ModelConfig config)
{
    Playlist playlist = {.options = options, .config = config, .own_place = SIZE_MAX};
    for (const char *name; (name = scene_builtin_name(playlist.length)); playlist.length++) {
        if (!config.scene->file[0] && strcmp(name, config.scene->name) == 0) {
            playlist.own_place = playlist.length;
        }
    }
    if (playlist.own_place == SIZE_MAX) {
        playlist.own_place = playlist.length++;
    }
    playlist.place = playlist.own_place;
    return playlist;
}

void playlist_release(Playlist *playlist)
{
    run_let_go(playlist->recording);
}

/* The overrides were meant for the user's scene; only the background suits any. */
static Scene *load_builtin(const Playlist *playlist, Error *error)
{
    static const char background[] = "look.background=";
    const SceneRequest *asked = &playlist->options->scene;
    SceneRequest request = {.source = scene_builtin_name(playlist->place),
                            .warnings = asked->warnings};
    for (size_t i = 0; i < asked->override_count; i++) {
        if (strncmp(asked->overrides[i], background, strlen(background)) == 0) {
            request.overrides = &asked->overrides[i];
            request.override_count = 1;
        }
    }
    return scene_load(&request, error);
}

Run *playlist_start(Playlist *playlist, int move, Error *error)
{
    playlist->place = (playlist->place + playlist->length + (size_t)move) % playlist->length;
    const bool is_own = playlist->place == playlist->own_place;
    if (is_own && playlist->recording) {
        return run_hold(playlist->recording);
    }
    Run *run = calloc(1, sizeof *run);
    if (!run) {
        error_no_memory(error);
        return NULL;
    }
    ModelConfig config = playlist->config;
    if (!is_own) {
        config.scene = run->loaded = load_builtin(playlist, error);
    }
    run->scene = config.scene;
    run->holders = 1;
    if (!run->scene || !(run->model = model_create(&config, error))) {
        run_let_go(run);
        return NULL;
    }
    if (is_own && run->model->type->recorded) {
        playlist->recording = run_hold(run);
    }
    return run;
}
