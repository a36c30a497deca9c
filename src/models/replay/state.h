/* The replay model's state, shared by the files that play it and that show it. */
#ifndef GRAVITTY_MODELS_REPLAY_STATE_H
#define GRAVITTY_MODELS_REPLAY_STATE_H

#include "io/trajectory/trajectory.h"
#include "models/model.h"
#include "models/replay/settings.h"
#include "view/particle_view.h"

typedef struct Replay {
    Model base;
    const Scene *scene;
    Trajectory *recording;
    double patience;  /* The seconds for which one call may read. */
    uint64_t goal;    /* While waiting; past any frame during a seek. */
    bool cannot_seek; /* The user has just tried. */

    const DataFrame *frame; /* NULL until the first has come. */
    bool settled;           /* The rest is, by the first frame that has bodies. */
    ParticleView view;
    const char *coloring; /* What look.color_by=auto means. */
    bool has_orbits;      /* It is of stars and planets, or of one body's path. */
    bool has_trails;
    bool flat; /* All lies in one plane of z. */
} Replay;

/* Chooses how to show a recording that begins with this frame. */
bool replay_settle_view(Replay *replay, const DataFrame *first, Error *error);

bool replay_retune(Model *model, Scene *scene, const KeyChange *change, Error *error);

/* Fails when memory is short. */
bool replay_fill_picture(Replay *replay, Snapshot *snapshot);

#endif
