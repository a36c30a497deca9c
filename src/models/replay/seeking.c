/* Getting to a frame. No call reads for long. One that has not reached its frame leaves the model
 * `waiting`, and the next goes on from there. */
#include "base/clock.h"
#include "models/replay/state.h"

/* A trail runs through consecutive frames only. */
bool replay_take_frame(Replay *replay, Error *error)
{
    const DataFrame *frame = trajectory_frame(replay->recording);
    replay->view.trails.count *= frame->number == replay->base.ticks + 1;
    replay->frame = frame;
    replay->derived = (Derived){0};
    replay->base.ticks = frame->number;
    if (!replay->settled && !replay_settle_view(replay, frame, error)) {
        return false;
    }
    if (!replay_track(replay) || (replay->has_trails && !replay_arrange(replay, true))) {
        return error_no_memory(error);
    }
    const ParticleData data = replay_particles(replay);
    return !replay->has_trails ||
           particle_view_trace(&replay->view, &data, 0.0, MAX_TRAILS, false) ||
           error_no_memory(error);
}

/* Trails need every frame on the way, and the look needs the first that has bodies. A pipe has to
 * be read through in any case. */
static bool goes_by_each_frame(const Replay *replay)
{
    return replay->goal > replay->base.ticks && (replay->has_trails || !replay->settled ||
                                                 !trajectory_state(replay->recording).seekable);
}

/* Bodies that are followed through a periodic box need every frame from the first. */
static bool goes_by_tracker(const Replay *replay)
{
    return replay_tracks(replay) && trajectory_state(replay->recording).seekable;
}

static bool is_under_way(const Replay *replay)
{
    return goes_by_tracker(replay)
               ? !replay->tracker.begun || replay->tracker.frame != replay->goal ||
                     replay->base.ticks != replay->goal
               : goes_by_each_frame(replay);
}

static void aim(const Replay *replay)
{
    trajectory_aim(replay->recording, goes_by_tracker(replay)
                                          ? tracker_next(&replay->tracker, replay->goal)
                                      : goes_by_each_frame(replay) ? replay->base.ticks + 1
                                                                   : replay->goal);
}

/* Whether the goal was past the end of a loop, and has been brought round. */
static bool come_round(Replay *replay)
{
    const TrajectoryState state = trajectory_state(replay->recording);
    const bool past = replay->base.loops && state.fate == FILE_UNCHANGED && state.frame_count > 0 &&
                      replay->goal >= state.frame_count;
    replay->goal = past ? replay->goal % state.frame_count : replay->goal;
    return past;
}

/* After a frame or the end has come: READ_PENDING if there is farther to go. */
static ReadResult go_on(Replay *replay, ReadResult result)
{
    replay->goal = replay->goal == SEEKING ? replay->base.ticks : replay->goal;
    const bool came_round = come_round(replay);
    if (result == READ_END && !came_round && replay->goal > replay->base.ticks) {
        return READ_END;
    }
    if (is_under_way(replay) || (came_round && replay->goal != replay->base.ticks)) {
        aim(replay);
        return READ_PENDING;
    }
    return came_round ? READ_OK : result;
}

bool replay_pursue(Replay *replay, Error *error)
{
    const double deadline = clock_seconds() + replay->patience;
    ReadResult result;
    do {
        result = trajectory_advance(replay->recording, deadline, error);
        if (result == READ_FAILED || (result == READ_OK && !replay_take_frame(replay, error))) {
            return false;
        }
        const bool is_gone = trajectory_state(replay->recording).fate != FILE_UNCHANGED;
        if (result == READ_OK || (result == READ_END && !is_gone)) {
            result = go_on(replay, result);
        }
    } while (result == READ_PENDING && clock_seconds() < deadline);
    replay->base.waiting = result == READ_PENDING;
    replay->base.ended = result == READ_END;
    /* A viewer may have to wait for a fill, but not for this. */
    return !replay->live || result != READ_OK || replay_prepare_picture(replay) ||
           error_no_memory(error);
}

bool replay_go_to(Replay *replay, uint64_t frame, Error *error)
{
    replay->goal = frame;
    come_round(replay);
    aim(replay);
    return replay_pursue(replay, error);
}

void replay_retune_course(Replay *replay)
{
    Model *model = &replay->base;
    const bool asked = replay_settings(replay->scene)->loop;
    model->loops = asked && trajectory_state(replay->recording).seekable;
    model->ended &= !model->loops;
    if (asked && !model->loops) {
        warnings_add(replay->scene->warnings, "replay.loop: a pipe cannot be played again");
    }
    if (!replay->frame || (model->waiting && replay->goal == SEEKING)) {
        return;
    }
    replay->goal = model->waiting ? replay->goal : model->ticks;
    if (model->waiting || is_under_way(replay)) {
        aim(replay);
        model->waiting = true;
        model->ended = false;
    }
}
