#include "app/driver.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"

void published_frame_release(PublishedFrame *frame)
{
    snapshot_release(&frame->snapshot);
    run_let_go(frame->run);
}

bool driver_start(Driver *driver, const Options *options, ModelConfig config, int fps, Error *error)
{
    *driver = (Driver){.playlist = playlist_make(options, config), .fps = fps};
    if (!driver_change_scene(driver, 0, error)) {
        return false;
    }
    driver_aim(driver, options->skip);
    return true;
}

void driver_release(Driver *driver)
{
    run_let_go(driver->run);
    playlist_release(&driver->playlist);
    free(driver->queue.items);
}

bool driver_change_scene(Driver *driver, int move, Error *error)
{
    Run *run = playlist_start(&driver->playlist, move, error);
    if (run) {
        run_let_go(driver->run);
        driver->run = run;
        driver->scene_changes += move != 0;
        driver->queue.count = driver->frame = driver->goal = 0;
    }
    return run != NULL;
}

void driver_aim(Driver *driver, uint64_t frame)
{
    const bool recorded = driver->run->model->type->recorded;
    driver->frame = frame;
    driver->goal = recorded ? frame : frame * TICKS_PER_SECOND / (uint64_t)driver->fps;
}

bool driver_is_behind(const Driver *driver)
{
    return driver->run->model->ticks < driver->goal && !driver->run->model->ended;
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
    Model *model = driver->run->model;
    while (driver->queue.count > 0 && driver->queue.items[0].tick <= model->ticks) {
        const Action action = driver->queue.items[0];
        memmove(driver->queue.items, driver->queue.items + 1,
                --driver->queue.count * sizeof action);
        if (strcmp(action.name, "resize") == 0) { /* The next scene starts in that shape too. */
            driver->playlist.config.aspect = (float)action.amount;
        }
        if (!model_apply(model, &action, error)) {
            return false;
        }
    }
    return follow_file(driver, error);
}

bool driver_act(Driver *driver, Action action, Error *error)
{
    return LIST_APPEND(&driver->queue, action) ? apply_due_actions(driver, error)
                                               : error_no_memory(error);
}

bool driver_tick(Driver *driver, Error *error)
{
    Model *model = driver->run->model;
    const double start = clock_seconds();
    const bool leaps = model->type->recorded && !model->waiting && driver_is_behind(driver);
    const Action leap = {"step", .amount = (double)(driver->goal - model->ticks)};
    if (!model->ended && !(leaps ? model_apply(model, &leap, error) : model_tick(model, error))) {
        if (!model->halted || !driver->playlist.config.live) {
            return false;
        }
        driver->run->halt = *error;
        model->ended = true;
        model->waiting = false;
    }
    if (leaps && driver->playlist.config.live) {
        driver->goal = 0; /* The recording goes on to it by itself, and the user may seek back. */
    }
    driver->busy_seconds += clock_seconds() - start;
    return apply_due_actions(driver, error);
}

bool driver_publish(Driver *driver, SnapshotParts parts, PublishedFrame *frame, Error *error)
{
    Model *model = driver->run->model;
    const double start = clock_seconds();
    if (!model_fill(model, model->halted ? SNAPSHOT_PICTURE : parts, &frame->snapshot, error)) {
        return false;
    }
    run_let_go(frame->run);
    frame->run = run_hold(driver->run);
    frame->scene_changes = driver->scene_changes;
    frame->skipping = driver_is_behind(driver);
    frame->waiting = model->waiting;
    frame->ended = model->ended;
    frame->halt = model->halted ? &driver->run->halt : NULL;
    frame->sim_seconds = driver->busy_seconds + (clock_seconds() - start);
    driver->busy_seconds = 0.0;
    return true;
}
