#include "app/run.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "app/live/fit.h"
#include "base/scalar.h"

Run *run_hold(Run *run)
{
    run->holders++;
    return run;
}

void run_let_go(Run *run)
{
    if (run && --run->holders == 0) {
        annotator_release(&run->annotator);
        model_destroy(run->model);
        scene_destroy(run->loaded);
        free(run);
    }
}

bool run_is_outdated(const Run *run)
{
    return run->model->ended && scene_file_fate(run->scene) != FILE_UNCHANGED;
}

void changes_keep(Changes *changes, const char *name, const char *value)
{
    size_t place = 0;
    while (place < changes->count &&
           (strcspn(changes->items[place], "=") != strlen(name) ||
            strncasecmp(changes->items[place], name, strlen(name)) != 0)) {
        place++;
    }
    if (place < MAX_CHANGES) {
        snprintf(changes->items[place], sizeof changes->items[place], "%s=%s", name, value);
        changes->count += place == changes->count;
    }
}

/* The overrides were meant for the user's scene, and only some looks suit any. */
static Preferences looks_to_carry(const SceneRequest *asked, const Scene *scene)
{
    Preferences looks = asked->preferences ? *asked->preferences : (Preferences){.count = 0};
    for (size_t i = 0; i < asked->override_count; i++) {
        char text[SETTING_WORD_BYTES];
        const KeyTable *table;
        const Key *key = sscanf(asked->overrides[i], " %63[A-Za-z_.]", text) == 1
                             ? schema_find(scene->schema, text, &table)
                             : NULL;
        if (key && preferences_admit(key)) {
            scene_value(scene, key, text, sizeof text);
            preferences_set(&looks, key, text, &(Error){0});
        }
    }
    return looks;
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
    playlist.carried = looks_to_carry(&options->scene, config.scene);
    return playlist;
}

void playlist_release(Playlist *playlist)
{
    run_let_go(playlist->recording);
    free((void *)playlist->overrides.items);
}

static SceneRequest first_request(const Playlist *playlist)
{
    const SceneRequest *asked = &playlist->options->scene;
    if (playlist->place == playlist->own_place) {
        return *asked;
    }
    return (SceneRequest){.source = scene_builtin_name(playlist->place),
                          .preferences = &playlist->carried,
                          .warnings = asked->warnings};
}

static bool gather_overrides(Playlist *playlist)
{
    const SceneRequest first = first_request(playlist);
    const size_t count = first.override_count;
    if (!LIST_RESIZE(&playlist->overrides, count + playlist->changes.count)) {
        return false;
    }
    for (size_t i = 0; i < playlist->overrides.count; i++) {
        playlist->overrides.items[i] =
            i < count ? first.overrides[i] : playlist->changes.items[i - count];
    }
    return true;
}

static SceneRequest request_here(const Playlist *playlist)
{
    SceneRequest request = first_request(playlist);
    request.overrides = playlist->overrides.items;
    request.override_count = playlist->overrides.count;
    return request;
}

bool playlist_misfits(const Playlist *playlist, const Run *run)
{
    const SceneRequest request = request_here(playlist);
    const size_t count =
        min_size(fit_count(&request, run->scene, playlist->cells), run->full_count);
    return 4 * max_size(count, run->scene->count) > 5 * min_size(count, run->scene->count);
}

/* If the user's keys do not suit fewer particles, the scene keeps them all. */
static const Scene *fit_to_window(const Playlist *playlist, Run *run, const Scene *scene)
{
    const SceneRequest request = request_here(playlist);
    const size_t count = fit_count(&request, scene, playlist->cells);
    run->full_count = scene->count;
    Error refusal;
    Scene *fitted = count < scene->count ? fit_load(&request, count, &refusal) : NULL;
    if (!fitted) {
        return scene;
    }
    scene_destroy(run->loaded);
    return run->loaded = fitted;
}

static Run *start_here(Playlist *playlist, Error *error)
{
    const bool is_own = playlist->place == playlist->own_place;
    Changes *changes = &playlist->changes;
    if (!gather_overrides(playlist)) {
        error_no_memory(error);
        return NULL;
    }
    if (is_own && playlist->recording && !run_is_outdated(playlist->recording) &&
        !changes->need_loading) {
        return run_hold(playlist->recording);
    }
    Run *run = calloc(1, sizeof *run);
    if (!run) {
        error_no_memory(error);
        return NULL;
    }
    ModelConfig config = playlist->config;
    if (!is_own || playlist->own_is_spoilt || playlist->recording || changes->need_loading) {
        const SceneRequest request = request_here(playlist);
        config.scene = run->loaded = scene_load(&request, error);
    }
    run->scene = config.scene = config.scene ? fit_to_window(playlist, run, config.scene) : NULL;
    if (run->scene && run->scene->script.take.aspect > 0.0f) {
        config.aspect = run->scene->script.take.aspect;
    }
    if (run->scene && !run->scene->script.take.has_seed) {
        config.seed += playlist->round;
    }
    run->seed = config.seed;
    run->holders = 1;
    run->is_own = is_own;
    run->has_own_model = is_own && run->scene && run->scene->model == playlist->config.scene->model;
    if (!run->scene || !(run->model = model_create(&config, error)) ||
        !annotator_check(&run->annotator, run->model, &run->scene->look, error)) {
        run_let_go(run);
        return NULL;
    }
    if (is_own && run->model->type->recorded) {
        run_let_go(playlist->recording);
        playlist->recording = run_hold(run);
        changes->need_loading = false;
    }
    return run;
}

Run *playlist_start(Playlist *playlist, int move, Error *error)
{
    Changes *changes = &playlist->changes;
    const size_t place = playlist->place;
    const size_t change_count = changes->count;
    const bool needed_loading = changes->need_loading;
    playlist->place = (place + playlist->length + (size_t)move) % playlist->length;
    changes->count *= move == 0;
    changes->need_loading &= move == 0;
    Run *run = start_here(playlist, error);
    if (!run) {
        playlist->place = place;
        changes->count = change_count;
        changes->need_loading = needed_loading;
    }
    return run;
}
