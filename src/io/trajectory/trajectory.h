/* The frames of a user's file, in the memory of two: the one shown and the one being read. Aim at
 * a frame, then advance until it is shown. Reading stops at a deadline and goes on later, so
 * neither a stalled pipe nor a long seek holds up the caller. One thread at a time may use it. */
#ifndef GRAVITTY_IO_TRAJECTORY_TRAJECTORY_H
#define GRAVITTY_IO_TRAJECTORY_TRAJECTORY_H

#include "io/frame_parser.h"

typedef struct Trajectory Trajectory;

/* Takes the reader and the parser, even on failure. It is aimed at frame 0. */
Trajectory *trajectory_create(LineReader *reader, FrameParser *parser, Error *error);
void trajectory_destroy(Trajectory *trajectory);

/* An input that cannot seek gives its next frame, whatever the aim; and the first frame of any
 * input comes before it heeds one. */
void trajectory_aim(Trajectory *trajectory, uint64_t frame);

/* Aims at the first frame from this share of the way through a seekable input. */
void trajectory_aim_at_share(Trajectory *trajectory, double share);

/* Reads until clock_seconds() passes `deadline`. READ_OK: the frame aimed at is shown, or the last
 * one if that is nearer than what was shown before. READ_END: the last was shown already.
 * Errors name the file and the line, and an input with no whole frame is one. */
ReadResult trajectory_advance(Trajectory *trajectory, double deadline, Error *error);

/* NULL before the first. It lasts until the next advance; its names last as long as the trajectory.
 */
const RecordedFrame *trajectory_frame(const Trajectory *trajectory);

/* Settled once there is a frame. */
const ExtraColumns *trajectory_extras(const Trajectory *trajectory);

typedef struct TrajectoryState {
    bool seekable;
    bool starved;         /* It waits for someone to write more. */
    bool drained;         /* The input has been read to its end. */
    bool cut_short;       /* It ends within a frame or a line. */
    FileFate fate;        /* Under --follow: why it has ended, if it has. */
    uint64_t frame_count; /* 0 until the end has been seen. */
    double share_read;    /* Of a seekable input. */
} TrajectoryState;

TrajectoryState trajectory_state(const Trajectory *trajectory);

/* Moves the bodies shown, their names and their units to a table that is all zeros. The trajectory
 * is then fit only to be destroyed. Fails for a table that no simulation can start from. */
bool trajectory_give_table(Trajectory *trajectory, BodyTable *table, Error *error);

#endif
