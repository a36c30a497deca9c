#include "app/driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/clock.h"
#include "base/scalar.h"
#include "io/line_reader.h"
#include "models/action_text.h"

/* A leap is a double, which holds this exactly. */
#define PAST_ANY_FRAME ((uint64_t)1 << 52)

enum {
    LARGE_RECORDING = 500000 /* Bodies. It holds two frames of them as well. */
};

void published_frame_release(PublishedFrame *frame)
{
    snapshot_release(&frame->snapshot);
    run_let_go(frame->run);
    free(frame->settings.own.items);
}

bool published_frame_is_large(const PublishedFrame *frame)
{
    return frame->snapshot.body_count > LARGE_RECORDING && frame->run->model->type->recorded;
}

Snapshot published_frame_measured(const PublishedFrame *frame)
{
    Snapshot measured = frame->snapshot;
    measured.measure_count *= frame->run->is_own;
    return measured;
}

static bool is_named(const Action *action, const char *name)
{
    return strcmp(action->name, name) == 0;
}

/* The count after which an action given now takes effect. */
static uint64_t next_boundary(const Driver *driver)
{
    return driver->clock + (driver->run->model->type->recorded ? driver->stride : 0);
}

static bool set_key(Driver *driver, const char *name, const char *value, Error *error)
{
    Director *director = &driver->director;
    const CameraSettings camera = director->scene->camera;
    const PlotColumn plot = director->scene->look.plot;
    if (!model_change(driver->run->model, director->scene, name, value, error)) {
        return false;
    }
    if (strcasecmp(name, "camera.follow") == 0 &&
        !(director_check_followed(director, driver->run->model, error) &&
          director_find_followed(director, driver->run->model, error))) {
        director->scene->camera = camera;
        return false;
    }
    if (director->scene->look.plot != plot &&
        !annotator_check(&driver->run->annotator, driver->run->model, &director->scene->look,
                         error)) {
        director->scene->look.plot = plot;
        return false;
    }
    director_note_change(director, name);
    take_setting(&driver->take, next_boundary(driver), name);
    return true;
}

/* A take's model lives in the recorded window, and is only told of the real one. */
static bool tell_of_window(Driver *driver, Error *error)
{
    const Action window = {"window", .amount = driver->playlist.config.aspect};
    return driver->run->scene->script.take.aspect == 0.0f ||
           model_apply(driver->run->model, &window, error);
}

static bool act_on_model(Driver *driver, Action action, Error *error)
{
    Model *model = driver->run->model;
    take_action(&driver->take, next_boundary(driver), model->type->bindings, &action);
    if (action.phase == DRAG_BEGIN) {
        driver->drag_start = action.start;
    } else if (action.phase != DRAG_NONE && vec3f_length(driver->drag_start.direction) > 0.0f) {
        action.start = driver->drag_start;
    }
    return model_apply(model, &action, error) &&
           (!is_named(&action, "resize") || tell_of_window(driver, error));
}

static bool check_hash(Driver *driver, const Cue *cue, Error *error)
{
    char hash[HASH_TEXT_BYTES];
    if (driver->departed || strcmp(cue->text, "unknown") == 0) {
        return true;
    }
    if (!take_hash(driver->run->model, hash, error)) {
        return false;
    }
    if (strcmp(hash, cue->text) != 0) {
        driver->departed = true;
        warnings_add(driver->run->scene->warnings,
                     "%s:%zu: by %g s the physics has taken another path than when it was recorded",
                     driver->run->scene->file, cue->line, cue->seconds);
    }
    return true;
}

static bool follow_cue(Driver *driver, const Cue *cue, Error *error)
{
    Action action;
    switch (cue->kind) {
    case CUE_SET:
        return set_key(driver, cue->key->name, cue->text, error) ||
               director_blame(&driver->director, cue, error);
    case CUE_DO:
        return action_parse(cue->text, driver->run->model->type->bindings, &action, error) &&
               act_on_model(driver, action, error);
    case CUE_HASH:
        break;
    }
    return check_hash(driver, cue, error);
}

static bool follow_cues(Driver *driver, Error *error)
{
    while (!driver->run->model->waiting && director_next_due(&driver->director) <= driver->clock) {
        if (!follow_cue(driver, director_take_cue(&driver->director), error)) {
            return false;
        }
    }
    return true;
}

static bool changes_view(const Action *action)
{
    return strncasecmp(action->setting, "camera.", strlen("camera.")) == 0 ||
           strncasecmp(action->setting, "look.", strlen("look.")) == 0 ||
           strncasecmp(action->setting, "select.", strlen("select.")) == 0;
}

static void set_for_user(Driver *driver, Action action)
{
    char *value = action.setting;
    const char *name = line_trim(strsep(&value, "="));
    Error error;
    if (!value) {
        error_input(&driver->refusal, "expected section.key=value");
        return;
    }
    value = line_trim(value);
    if (!set_key(driver, name, value, &error)) {
        driver->refusal = error;
        return;
    }
    if (strcasecmp(name, "camera.follow") != 0) { /* The body may not be there at the next start. */
        changes_keep(&driver->playlist.changes, name, value);
    }
    driver->theme_chosen |= strcasecmp(name, "look.theme") == 0;
    if (strcasecmp(name, "camera.view") == 0) {
        camera_square_up(&driver->director.scene->camera, driver->director.direction.course);
    } else {
        driver->departed |= !changes_view(&action);
    }
}

static bool act_for_user(Driver *driver, Action action, Error *error)
{
    if (is_named(&action, "set")) {
        set_for_user(driver, action);
        return true;
    }
    if (!is_named(&action, "resize")) {
        driver->departed = true;
        return act_on_model(driver, action, error);
    }
    driver->playlist.config.aspect = (float)action.amount; /* The next scene's too. */
    return driver->run->scene->script.take.aspect > 0.0f ? tell_of_window(driver, error)
                                                         : act_on_model(driver, action, error);
}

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

bool driver_start(Driver *driver, const Options *options, Scene *scene, ModelConfig config, int fps,
                  Error *error)
{
    config.scene = scene;
    *driver = (Driver){.playlist = playlist_make(options, config),
                       .fps = fps,
                       .own_scene = scene,
                       .tour = tour_make(options->tour)};
    if (!driver_change_scene(driver, 0, error)) {
        return false;
    }
    driver->seeks_last = options->skip_last;
    driver->loops_later = driver->seeks_last && driver->run->model->loops;
    driver->run->model->loops &= !driver->seeks_last;
    driver_aim(driver, options->skip_last ? PAST_ANY_FRAME : options->skip);
    return true;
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
    if (driver->theme_chosen) {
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
           open_take(driver, error) && tell_of_window(driver, error) && follow_cues(driver, error);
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

void driver_aim(Driver *driver, uint64_t frame)
{
    const bool recorded = driver->run->model->type->recorded;
    driver->frame = frame;
    const uint64_t count = recorded ? frame : frame * TICKS_PER_SECOND / (uint64_t)driver->fps;
    driver->goal = count - min_size(driver->tour.elapsed, count);
}

/* Whether a trajectory's last frame is shown at this count. A spin that is given no length makes
 * one turn. A tour's clock goes on after a halt. */
static bool holds(const Driver *driver, uint64_t count)
{
    const Options *options = driver->playlist.options;
    const Scene *scene = driver->run->scene;
    if (tour_is_on(&driver->tour)) {
        return !driver->tour.over;
    }
    if (!driver->run->model->type->recorded || driver->run->model->halted || driver->seeks_last) {
        return false;
    }
    const double seconds = (double)count / driver->director.rate;
    const double half = 0.5 / driver->director.rate;
    const double spin = fabs(scene->camera.spin);
    const bool has_length = driver->playlist.config.live || options->frames > 0 ||
                            options->duration > 0.0 || count <= options->skip;
    return seconds - half <= script_end(&scene->script) || seconds + half < scene->duration ||
           (spin > 0.0 && (has_length || (seconds + half) * spin < 360.0));
}

bool driver_has_ended(const Driver *driver)
{
    return driver->run->model->ended && !holds(driver, driver->clock + 1);
}

bool driver_is_behind(const Driver *driver)
{
    const Model *model = driver->run->model;
    if (driver->tour.over) {
        return false;
    }
    return (driver->clock < driver->goal && (!model->ended || holds(driver, driver->goal))) ||
           (model->waiting && !driver->playlist.config.live);
}

/* A new file under the followed name comes next. What is written over the old one is another
 * attempt at the same frames, which has no place in the same output. */
static bool follow_file(Driver *driver, Error *error)
{
    const Scene *scene = driver->run->scene;
    if (!run_is_outdated(driver->run)) {
        return true;
    }
    const bool replaced = scene_file_fate(scene) == FILE_REPLACED;
    const bool goes_on = replaced || driver->playlist.config.live;
    warnings_add(scene->warnings, "%s has been %s, %s", scene->data->bodies_name,
                 replaced ? "replaced" : "rewritten",
                 goes_on ? "and plays from its start" : "so the output ends here");
    return !goes_on || driver_change_scene(driver, 0, error);
}

/* Comes after every call that may have moved the model on. */
static bool apply_due_actions(Driver *driver, Error *error)
{
    const Model *model = driver->run->model;
    if (!follow_cues(driver, error)) {
        return false;
    }
    while (driver->queue.count > 0 && driver->queue.items[0].tick <= driver->clock &&
           (!model->waiting || model->type->recorded)) {
        const Action action = driver->queue.items[0];
        memmove(driver->queue.items, driver->queue.items + 1,
                --driver->queue.count * sizeof action);
        if (!act_for_user(driver, action, error)) {
            return false;
        }
    }
    take_keep_up(&driver->take, driver->clock, driver->run->model);
    return follow_file(driver, error);
}

bool driver_act(Driver *driver, Action action, Error *error)
{
    if (is_named(&action, "set") && changes_view(&action) && action.tick <= driver->clock) {
        set_for_user(driver, action);
        return true;
    }
    for (size_t i = driver->queue.count; i-- > 0 && driver->queue.items[i].tick > action.tick;) {
        driver->queue.items[i].tick = action.tick;
    }
    const Action *last = driver->queue.count ? &driver->queue.items[driver->queue.count - 1] : NULL;
    driver->queue.count -= last && last->phase == DRAG_MOVE && action.phase == DRAG_MOVE &&
                           last->tick == action.tick && is_named(last, action.name);
    return LIST_APPEND(&driver->queue, action) ? apply_due_actions(driver, error)
                                               : error_no_memory(error);
}

void driver_move_camera(Driver *driver, const CameraSettings *camera, uint64_t changes)
{
    if (changes == driver->director.direction.camera_changes) {
        driver->director.scene->camera = *camera;
    }
}

/* A leap past the end of a trajectory goes only so far, unless its last frame is held. */
static void finish_stride(Driver *driver)
{
    const Model *model = driver->run->model;
    const uint64_t played = model->ticks - min_size(driver->stride_from, model->ticks);
    const bool whole = ((driver->stride == 1 || model->loops) && !model->ended) ||
                       holds(driver, driver->clock + driver->stride);
    driver->clock += whole ? driver->stride : min_size(played, driver->stride);
    driver->stride = 0;
}

/* A leap stops for the script, and in batch wherever the annotations need a sample. */
static uint64_t next_stop(Driver *driver)
{
    const Run *run = driver->run;
    const uint64_t stop = min_size(driver->goal, director_next_due(&driver->director));
    if (driver->playlist.config.live || run->model->ended) {
        return stop;
    }
    return min_size(stop, annotator_next_tick(&run->annotator, run->model, &run->scene->look));
}

/* The frames are numbered on through the scenes. */
static bool follow_tour(Driver *driver, Error *error)
{
    Tour *tour = &driver->tour;
    Playlist *playlist = &driver->playlist;
    if (!tour_is_on(tour) || driver->run->model->waiting) {
        return true;
    }
    if (driver->clock < tour->visit.leave_at) {
        return tour_watch(tour, driver->clock, driver->run->model, error);
    }
    const bool comes_round = (playlist->place + 1) % playlist->length == playlist->own_place;
    if (comes_round && playlist->options->ends_with_scene) {
        tour->over = true;
        return true;
    }
    const uint64_t frame = driver->frame;
    playlist->round += comes_round;
    tour->elapsed += driver->clock;
    if (!driver_change_scene(driver, 1, error)) {
        return false;
    }
    tour->visit.fades_in = true;
    driver_aim(driver, frame);
    return true;
}

bool driver_tick(Driver *driver, Error *error)
{
    Model *model = driver->run->model;
    const double start = clock_seconds();
    if (!annotator_observe(&driver->run->annotator, model, &driver->run->scene->look, error)) {
        return false;
    }
    const bool leaps = model->type->recorded && !model->waiting && driver_is_behind(driver);
    if (!model->waiting) {
        const uint64_t stop = next_stop(driver);
        driver->stride = leaps && stop > driver->clock ? stop - driver->clock : 1;
        driver->stride_from = model->ticks;
    }
    const Action leap = {"step", .amount = (double)driver->stride};
    if (!model->ended && !(leaps ? model_apply(model, &leap, error) : model_tick(model, error))) {
        if (!model->halted || !driver->playlist.config.live) {
            return false;
        }
        driver->run->halt = *error;
        model->ended = true;
        model->waiting = false;
    }
    if (leaps && driver->playlist.config.live && driver->clock + driver->stride >= driver->goal) {
        driver->goal = 0; /* The recording goes on to it by itself, and the user may seek back. */
    }
    if (!model->waiting) {
        finish_stride(driver);
    }
    if (driver->seeks_last && model->ended) {
        driver->seeks_last = false;
        model->loops = driver->loops_later;
        model->ended = !model->loops;
        driver_aim(driver, driver->clock);
    }
    driver->busy_seconds += clock_seconds() - start;
    return apply_due_actions(driver, error) && follow_tour(driver, error);
}

/* In batch a frame may fall between two ticks, and the camera is where it would be then. */
static double moment_shown(const Driver *driver)
{
    const bool exact = !driver->playlist.config.live && !driver->run->model->type->recorded &&
                       driver->clock == driver->goal;
    const uint64_t before = driver->tour.elapsed * (uint64_t)driver->fps;
    return exact ? (double)(driver->frame * TICKS_PER_SECOND - before) / driver->fps
                 : (double)driver->clock;
}

static void ease_cut(Driver *driver)
{
    SelectSettings at_rest = driver->run->scene->select;
    at_rest.position = NAN;
    director_ease_cut(&driver->director, moment_shown(driver),
                      cut_position(&at_rest, &driver->run->model->selection.basis));
}

/* The axes and the timeline are for someone who is watching, unless they are asked for. */
static bool shows_aid(const Driver *driver, AidChoice choice)
{
    return choice == AID_ON ||
           (choice == AID_AUTO && driver->playlist.config.live &&
            driver->run->model->type->recorded && !driver->playlist.options->screensaver);
}

static bool fill(Driver *driver, SnapshotParts parts, Snapshot *snapshot, Error *error)
{
    Run *run = driver->run;
    const CameraCourse *course = &driver->director.direction.course;
    run->model->selection.followed = (OptionalId){course->following, course->followed_id};
    if (!annotator_fill(&run->annotator, run->model, &run->scene->look, parts | SNAPSHOT_SELECTED,
                        snapshot, error)) {
        return false;
    }
    snapshot->annotations.has_axes = shows_aid(driver, run->scene->look.axes);
    snapshot->annotations.timeline.is_shown &= shows_aid(driver, run->scene->look.timeline);
    return snapshot->body_count == 0 ||
           director_find_followed(&driver->director, run->model, error);
}

/* Sets what a cut goes by: the snapshot's stage, and the camera as it has been aimed. */
static void base_cut(Driver *driver, const Snapshot *snapshot)
{
    const Direction *direction = &driver->director.direction;
    const float aspect = driver->playlist.config.aspect;
    CameraCourse course = direction->course;
    course.following = false;
    Camera camera = {0};
    camera_set(&camera, &direction->camera, course, snapshot, aspect);
    const View view = camera_view(&camera, snapshot, aspect);
    driver->run->model->selection.basis = cut_basis(snapshot, &view);
}

/* A cut may depend on the camera and the stage, and the stage depends on the fill. It is first made
 * on the stage as it last was, and again if that turns out to matter. */
static bool fill_and_aim(Driver *driver, SnapshotParts parts, Snapshot *snapshot, Error *error)
{
    const SelectSettings *select = &driver->run->scene->select;
    const Selection *selection = &driver->run->model->selection;
    const bool eases = driver->director.tracks.count > 0 && select->cut != CUT_NONE;
    if (select->cut == CUT_SIGHT && driver->has_pictured) {
        const Snapshot stage = {.framing = driver->framing, .placement = driver->placement};
        director_aim_camera(&driver->director, moment_shown(driver), &stage);
        base_cut(driver, &stage);
    }
    ease_cut(driver);
    parts |= cut_needs_picture(select) || eases ? SNAPSHOT_PICTURE : 0;
    if (!fill(driver, parts, snapshot, error)) {
        return false;
    }
    director_aim_camera(&driver->director, moment_shown(driver), snapshot);
    if (!(parts & SNAPSHOT_PICTURE)) {
        return true;
    }
    driver->has_pictured = true;
    driver->framing = snapshot->framing;
    driver->placement = snapshot->placement;
    base_cut(driver, snapshot);
    ease_cut(driver);
    const Cut cut = cut_of(select, &selection->basis);
    const bool holds_good =
        cuts_equal(&cut, &selection->cut) &&
        selection->followed.is_set == driver->director.direction.course.following;
    return !snapshot->is_selected || holds_good || fill(driver, parts, snapshot, error);
}

/* Once, at the first frame that was asked for: a body may join a run that has been skipped into. */
static bool check_followed(Driver *driver, const Snapshot *snapshot, Error *error)
{
    if (driver->checked_followed || snapshot->body_count == 0 || driver_is_behind(driver) ||
        driver->run->model->waiting) {
        return true;
    }
    driver->checked_followed = true;
    return director_check_followed(&driver->director, driver->run->model, error);
}

bool driver_publish(Driver *driver, SnapshotParts parts, PublishedFrame *frame, Error *error)
{
    Model *model = driver->run->model;
    const double start = clock_seconds();
    Director *director = &driver->director;
    director_ease_look(director, moment_shown(driver));
    if (!fill_and_aim(driver, model->halted ? SNAPSHOT_PICTURE : parts, &frame->snapshot, error)) {
        return false;
    }
    if (!check_followed(driver, &frame->snapshot, error)) {
        return false;
    }
    frame->direction = director->direction;
    if (tour_is_on(&driver->tour)) {
        tour_direct(&driver->tour, moment_shown(driver), &frame->snapshot.framing,
                    &frame->direction);
    }
    if (driver->playlist.config.live && !scene_copy(&frame->settings, director->scene)) {
        return error_no_memory(error);
    }
    run_let_go(frame->run);
    frame->run = run_hold(driver->run);
    frame->scene_changes = driver->scene_changes;
    frame->skipping = driver_is_behind(driver);
    frame->waiting = model->waiting;
    frame->ended = driver_has_ended(driver);
    frame->halt = model->halted ? &driver->run->halt : NULL;
    frame->sim_seconds = driver->busy_seconds + (clock_seconds() - start);
    driver->busy_seconds = 0.0;
    return true;
}
