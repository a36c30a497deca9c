/* Fills a frame from the model, with the camera and the cut as they are at that moment. */
#include <stdlib.h>

#include "app/driver.h"
#include "base/clock.h"
#include "base/scalar.h"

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
    measured.measure_count *= frame->run->has_own_model;
    return measured;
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
    director->direction.look = director->scene->look;
    if (!fill_and_aim(driver, model->halted ? SNAPSHOT_PICTURE : parts, &frame->snapshot, error)) {
        return false;
    }
    if (!check_followed(driver, &frame->snapshot, error)) {
        return false;
    }
    if (!driver_is_behind(driver) && !model->waiting) {
        take_begin(&driver->take);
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
