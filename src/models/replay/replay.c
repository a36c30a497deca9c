/* Plays the scene's recording: a tick shows its next frame. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "base/text.h"
#include "models/replay/state.h"
#include "view/arrows.h"

/* Under a frame's time when someone is watching; otherwise enough to hear of an end. */
#define LIVE_PATIENCE 0.012
#define BATCH_PATIENCE 0.1

static bool tick(Model *model, Error *error)
{
    Replay *replay = (Replay *)model;
    return model->waiting || !replay->frame ? replay_pursue(replay, error)
                                            : replay_go_to(replay, model->ticks + 1, error);
}

/* Steps that come faster than frames can be read add up. */
MODEL_ACTION(step)
{
    Replay *replay = (Replay *)model;
    const TrajectoryState state = trajectory_state(replay->recording);
    const bool under_way = model->waiting && replay->goal != SEEKING && !state.starved;
    const double goal = (double)(under_way ? replay->goal : model->ticks) + action->amount;
    replay->cannot_seek = !state.seekable && action->amount < 0.0;
    return replay->cannot_seek || action->amount == 0.0 ||
           replay_go_to(replay, goal > 0.0 ? (uint64_t)goal : 0, error);
}

MODEL_ACTION(seek)
{
    Replay *replay = (Replay *)model;
    replay->cannot_seek = !trajectory_state(replay->recording).seekable;
    if (replay->cannot_seek) {
        return true;
    }
    replay->goal = SEEKING;
    trajectory_aim_at_share(replay->recording, action->amount);
    return replay_pursue(replay, error);
}

static bool turn_channel(const Replay *replay, Channel *channel)
{
    if (replay->frame) {
        const ParticleData data = particle_data_of(replay->frame);
        *channel = channel_next(&data, channel);
    }
    return true;
}

MODEL_ACTION(next_color)
{
    return turn_channel((Replay *)model, &((Replay *)model)->view.colors.channel);
}

MODEL_ACTION(next_size)
{
    return turn_channel((Replay *)model, &((Replay *)model)->view.sizes.channel);
}

static const Binding bindings[] = {
    {"color", {"k"}, "Colour by next column", .to_model = next_color},
    {"size", {"s"}, "Size by next column", .to_model = next_size},
    {"step", {"."}, "Step on", .to_model = step, .amount = 1, .pauses = true},
    {"step", {","}, "Step back", .to_model = step, .amount = -1, .pauses = true},
    {"step", {">", "Page Down"}, "Ten frames on", .to_model = step, .amount = 10},
    {"step", {"<", "Page Up"}, "Ten frames back", .to_model = step, .amount = -10},
    {"seek", {"0-9"}, "Go to that tenth", .to_model = seek},
    {"seek", {"Home", "r"}, "Go to the start", .to_model = seek},
    {"seek", {"End"}, "Go to the end", .to_model = seek, .amount = 1},
    {0},
};

static void describe(const Replay *replay, char status[STATUS_BYTES])
{
    const TrajectoryState state = trajectory_state(replay->recording);
    const DataFrame *frame = replay->frame;
    char length[32] = "";
    char time[32] = "";
    char size[32] = "";
    if (state.frame_count > 1) {
        snprintf(length, sizeof length, "/%" PRIu64, state.frame_count - 1);
    } else if (state.frame_count == 0 && state.seekable && !state.starved) {
        snprintf(length, sizeof length, " (%.0f%%)", 100.0 * state.share_read);
    }
    if (frame->has_time) {
        snprintf(time, sizeof time, "  t %.10g", frame->time);
    }
    if (replay->view.sizes.channel.column != COLUMN_COLOR) {
        snprintf(size, sizeof size, "  size: %.20s", replay->view.sizes.channel.word);
        text_make_safe(size);
    }
    const char *note = replay->cannot_seek                     ? "  a pipe cannot seek"
                       : replay->base.waiting && state.starved ? "  waiting"
                       : replay->base.ended && state.cut_short ? "  cut short"
                                                               : "";
    char whole[4 * STATUS_BYTES];
    snprintf(whole, sizeof whole, "frame %" PRIu64 "%s%s%s%s", frame->number, length, time, note,
             size);
    snprintf(status, STATUS_BYTES, "%.*s", STATUS_BYTES - 1, whole);
}

/* Until the end has been seen, the frames to come are taken to be as long as those so far. */
static Timeline timeline_of(const Replay *replay)
{
    const TrajectoryState state = trajectory_state(replay->recording);
    const double number = (double)replay->frame->number;
    const double count =
        state.frame_count > 0 ? (double)state.frame_count : (number + 1.0) / state.share_read;
    return (Timeline){.is_shown = state.seekable && count > 1.001,
                      .frames = (float)min_double(count, 1e12),
                      .share = (float)min_double(number / max_double(count - 1.0, 1.0), 1.0)};
}

/* A recording does not say what potential its bodies are in. */
static double kinetic_energy(const ParticleData *data)
{
    double energy = 0.0;
    for (size_t i = 0; i < data->count; i++) {
        const Vector velocity = particle_vector(data, COLUMN_VX, i);
        energy += 0.5 * particle_value(data, COLUMN_MASS, i) * vector_dot(velocity, velocity);
    }
    return energy;
}

/* Forces are named as in LAMMPS, or as in extended XYZ. A file in a plane may leave out z. */
static bool fill_motions(const Replay *replay, const ParticleData *data, Snapshot *snapshot)
{
    static const char *const names[] = {"fx",       "fy",      "fz",      "forces_x", "forces_y",
                                        "forces_z", "force_x", "force_y", "force_z"};
    const DataFrame *frame = data->frame;
    double *forces[3] = {0};
    for (size_t extra = 0; extra < frame->extras->count; extra++) {
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            if (strcasecmp(frame->extras->names[extra], names[i]) == 0) {
                forces[i % 3] = frame->columns[STANDARD_COLUMNS + extra].values;
            }
        }
    }
    const bool has_forces = forces[0] && forces[1];
    if (data->count > 0 && !particles_move(data) &&
        !(has_forces && replay->scene->look.arrows == ARROWS_FORCE)) {
        warnings_add(replay->scene->warnings, "look.arrows: the recording has no velocities");
    }
    return arrows_describe_particles(data, &replay->view.stage, has_forces ? forces : NULL, false,
                                     snapshot);
}

static bool fill(Model *model, SnapshotParts parts, Snapshot *snapshot, Error *error)
{
    Replay *replay = (Replay *)model;
    const DataFrame *frame = replay->frame;
    if (!frame) {
        snprintf(snapshot->status, sizeof snapshot->status, "waiting for data");
        snapshot->framing = (Framing){.shape = STAGE_BALL, .radius = STAGE_RADIUS};
        return true;
    }
    if (!replay_arrange(replay, !(parts & SNAPSHOT_RECORDS))) {
        return error_no_memory(error);
    }
    const ParticleData data = replay_particles(replay);
    snapshot->time = frame->has_time ? frame->time : (double)frame->number;
    snapshot->body_count = frame->count;
    describe(replay, snapshot->status);
    if (!frame->has_time) {
        snprintf(snapshot->annotations.clock, CAPTION_BYTES, "frame %" PRIu64, frame->number);
    }
    snapshot->annotations.timeline = timeline_of(replay);
    if (parts & SNAPSHOT_MEASURES) {
        snapshot->energy = kinetic_energy(&data);
    }
    return ((!(parts & SNAPSHOT_PICTURE) || replay_fill_picture(replay, snapshot)) &&
            (!(parts & SNAPSHOT_MOTIONS) || fill_motions(replay, &data, snapshot)) &&
            (!(parts & SNAPSHOT_RECORDS) ||
             particle_view_record(&replay->view.colors, &data, frame->extras->count, snapshot))) ||
           error_no_memory(error);
}

static bool describe_particles(Model *model, UNUSED bool derived, ParticleData *data, Error *error)
{
    Replay *replay = (Replay *)model;
    if (replay->frame && !replay_arrange(replay, !(model->filling & SNAPSHOT_RECORDS))) {
        return error_no_memory(error);
    }
    *data = replay->frame ? replay_particles(replay) : (ParticleData){0};
    return true;
}

static bool retune(Model *model, Scene *scene, const KeyChange *change, Error *error)
{
    Replay *replay = (Replay *)model;
    const bool moves_bodies = change_is(change, "replay.periodic");
    if (!moves_bodies && !change_is(change, "replay.loop")) {
        return replay_retune(model, scene, change, error);
    }
    if (replay->frame && !replay_track(replay)) {
        return error_no_memory(error);
    }
    replay->view.trails.count *= !moves_bodies;
    replay_retune_course(replay);
    return true;
}

static void release(Model *model)
{
    Replay *replay = (Replay *)model;
    particle_view_release(&replay->view);
    bonds_release(&replay->bonds);
    free(replay->molecules.members.items);
    free(replay->places.items);
    tracker_release(&replay->tracker);
}

/* The scene has read a file's first frame. A pipe's is waited for, unless someone is watching. */
static bool show_first_frame(Replay *replay, bool live, Error *error)
{
    const DataFrame *frame = trajectory_frame(replay->recording);
    if (frame && frame->number > 0 && trajectory_state(replay->recording).seekable) {
        trajectory_aim(replay->recording, 0);
        if (trajectory_advance(replay->recording, INFINITY, error) == READ_FAILED) {
            return false;
        }
    }
    if (frame) {
        return replay_take_frame(replay, error);
    }
    do {
        if (!replay_pursue(replay, error)) {
            return false;
        }
    } while (!live && !replay->frame);
    return true;
}

static bool start(Model *model, const ModelConfig *config, Error *error)
{
    Replay *replay = (Replay *)model;
    replay->scene = config->scene;
    replay->recording = config->scene->data->recording;
    replay->live = config->live;
    replay->patience = config->live ? LIVE_PATIENCE : BATCH_PATIENCE;
    replay->view.pool = config->compute.pool;
    replay_retune_course(replay);
    return trajectory_start(replay->recording, config->live, error) &&
           show_first_frame(replay, config->live, error);
}

const ModelType replay_model = {.bindings = bindings,
                                .recorded = true,
                                .bytes = sizeof(Replay),
                                .start = start,
                                .tick = tick,
                                .fill = fill,
                                .describe = describe_particles,
                                .release = release,
                                .retune = retune};
