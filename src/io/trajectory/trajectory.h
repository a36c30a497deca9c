/* The frames of a user's file, in the memory of two: the one shown and the one being read. With no
 * thread, that of one is enough. Aim at
 * a frame, then advance until it is shown. The caller waits only until a deadline, so
 * neither a stalled pipe nor a long seek holds up the caller. One thread at a time may use it. */
#ifndef GRAVITTY_IO_TRAJECTORY_TRAJECTORY_H
#define GRAVITTY_IO_TRAJECTORY_TRAJECTORY_H

#include "io/reader.h"
#include "io/trajectory/topology.h"

enum {
    INDEX_MARKS = 4096 /* It remembers where so many frames begin. */
};

typedef struct Trajectory Trajectory;

/* Takes the reader, even on failure. It is aimed at frame 0. */
Trajectory *trajectory_create(Reader *reader, Error *error);
void trajectory_destroy(Trajectory *trajectory);

/* Takes the topology, before the first frame is read. */
void trajectory_set_topology(Trajectory *trajectory, Topology *topology);

/* From now on the reader runs on a thread of its own, if someone is watching or if it may block.
 * Without that, a deadline is heeded only between frames. */
bool trajectory_start(Trajectory *trajectory, bool live, Error *error);

/* An input that cannot seek gives its next frame, whatever the aim; and the first frame of any
 * input comes before it heeds one. */
void trajectory_aim(Trajectory *trajectory, uint64_t frame);

/* Aims at the first frame from this share of the way through a seekable input. */
void trajectory_aim_at_share(Trajectory *trajectory, double share);

/* Reads until clock_seconds() passes `deadline`. READ_OK: the frame aimed at is shown, or the last
 * one if that is nearer than what was shown before. READ_END: the last was shown already.
 * Errors name the file and the line, and an input with no whole frame is one. */
ReadResult trajectory_advance(Trajectory *trajectory, double deadline, Error *error);

/* The number of a seekable input's last whole frame so far, found by skimming. Call it before
 * trajectory_start. It waits for a first frame. */
bool trajectory_find_last(Trajectory *trajectory, uint64_t *last, Error *error);

/* NULL before the first. It lasts until the next advance; its names last as long as the trajectory.
 */
const DataFrame *trajectory_frame(const Trajectory *trajectory);

typedef struct TrajectoryState {
    bool seekable;
    bool starved;         /* It waits for someone to write more. */
    bool cut_short;       /* It ends within a frame or a line. */
    FileFate fate;        /* Under --follow: why it has ended, if it has. */
    uint64_t frame_count; /* 0 until the end has been seen. */
    double share_read;    /* Of a seekable input. */
} TrajectoryState;

TrajectoryState trajectory_state(const Trajectory *trajectory);

/* Gives away the frame shown. The trajectory is then fit only to be destroyed. */
DataFrame *trajectory_take_frame(Trajectory *trajectory);

#endif
