/* The show's clock: where it is aimed, each tick, and what falls due after one. */
#include "app/driver.h"

#include <string.h>

#include "app/driver/acting.h"
#include "base/clock.h"
#include "base/scalar.h"

/* A leap is a double, which holds this exactly. */
#define PAST_ANY_FRAME ((uint64_t)1 << 52)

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
    if (!driver_follow_cues(driver, error)) {
        return false;
    }
    while (driver->queue.count > 0 && driver->queue.items[0].tick <= driver->clock &&
           (!model->waiting || model->type->recorded)) {
        const Action action = driver->queue.items[0];
        memmove(driver->queue.items, driver->queue.items + 1,
                --driver->queue.count * sizeof action);
        if (!driver_act_for_user(driver, action, error)) {
            return false;
        }
    }
    take_keep_up(&driver->take, driver->clock, driver->run->model);
    return follow_file(driver, error);
}

bool driver_act(Driver *driver, Action action, Error *error)
{
    if (action_sets_view(&action) && action.tick <= driver->clock) {
        return driver_act_for_user(driver, action, error);
    }
    for (size_t i = driver->queue.count; i-- > 0 && driver->queue.items[i].tick > action.tick;) {
        driver->queue.items[i].tick = action.tick;
    }
    const Action *last = driver->queue.count ? &driver->queue.items[driver->queue.count - 1] : NULL;
    driver->queue.count -= last && last->phase == DRAG_MOVE && action.phase == DRAG_MOVE &&
                           last->tick == action.tick && strcmp(last->name, action.name) == 0;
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
