/* The replay model's state, shared by the files that play it and that show it. */
#ifndef GRAVITTY_MODELS_REPLAY_STATE_H
#define GRAVITTY_MODELS_REPLAY_STATE_H

#include "io/trajectory/trajectory.h"
#include "models/model.h"
#include "models/replay/molecules/chemistry.h"
#include "models/replay/molecules/molecules.h"
#include "models/replay/molecules/unwrap.h"
#include "models/replay/settings.h"
#include "view/particle_view.h"

#define SEEKING UINT64_MAX

/* What has been worked out for the frame that is shown. All zeros is nothing. */
typedef struct Derived {
    bool has_bonds;
    BondChoice bonds_for;
    bool has_molecules;
    Periodic arranged; /* How `places` is. Auto is whole, in a box that is centred on the solute, */
    Vector box_shift;  /* and has been moved so far for that. */
    bool is_drawn;
    bool has_bulk; /* Of the bodies as they are arranged. */
    Bulk bulk;
} Derived;

typedef struct Replay {
    Model base;
    const Scene *scene;
    Trajectory *recording;
    bool live;
    double patience;  /* The seconds for which one call may read. */
    uint64_t goal;    /* While waiting; past any frame during a seek. */
    bool cannot_seek; /* The user has just tried. */

    const DataFrame *frame; /* NULL until the first has come. */
    bool settled;           /* The rest is, by the first frame that has bodies. */
    ParticleView view;
    const char *coloring; /* What look.color_by=auto means. */
    bool has_orbits;      /* It is of stars and planets, or of one body's path. */
    bool has_trails;
    bool frames_cloud; /* It is a galaxy or the like, and any box is far off. */
    bool frames_atoms; /* They are alone in a box that is far larger. */
    bool flat;         /* All lies in one plane of z. */
    Chemistry chemistry;
    double angstrom;      /* In the file's unit, if it has molecules. */
    bool solvated;        /* It is mostly water, round some larger molecules, */
    double solute_radius; /* which at first reach so far from their middle. */
    double atom_radius;   /* Of the largest, in a small molecule; else 0. */
    double metal_fill;    /* Times their covalent radii, a metal's atoms touch; 0 with no metal. */
    bool needs_tracker;   /* To be unwrapped. */

    Derived derived;
    Bonds bonds;
    Molecules molecules;
    LIST_OF(double) places; /* Each axis in turn. */
    Tracker tracker;
} Replay;

/* seeking.c */

bool replay_take_frame(Replay *replay, Error *error);
bool replay_go_to(Replay *replay, uint64_t frame, Error *error);

/* Goes on towards the goal. */
bool replay_pursue(Replay *replay, Error *error);

/* Heeds replay.loop, and sets out to read what replay.periodic now needs. */
void replay_retune_course(Replay *replay);

/* places.c. These are of the frame that is shown, and fail when memory is short. */

bool replay_find_bonds(Replay *replay, BondChoice choice);
bool replay_find_molecules(Replay *replay);

static inline bool replay_tracks(const Replay *replay)
{
    return replay->needs_tracker && replay_settings(replay->scene)->periodic == PERIODIC_UNWRAP;
}

/* Brings the tracker to the frame, if it is wanted and can get there. */
bool replay_track(Replay *replay);

/* Places the bodies as replay.periodic says, for a picture or for records; or else in this way. */
bool replay_arrange(Replay *replay, bool pictured);
bool replay_arrange_as(Replay *replay, Periodic periodic);

/* As they were last arranged. */
ParticleData replay_particles(const Replay *replay);

/* sticks.c */

/* Judges the first frame's chemistry. Fails when memory is short. */
bool replay_settle_molecules(Replay *replay);

/* These three need the frame's molecules. The solute is the larger ones; a cut does not count as
 * hiding it, or the view would jump as the cut passed. */
Bulk replay_solute(const Replay *replay, const ParticleData *data);
bool replay_shows_solute(const Replay *replay, const Snapshot *snapshot);
bool replay_draw_mist(const Replay *replay, Snapshot *snapshot);

/* For Sizes.ball_unit. */
double replay_ball_unit(const Replay *replay);

/* After the spheres. A mist has no sticks. Fails when memory is short. */
bool replay_draw_sticks(Replay *replay, const ParticleData *data, bool misty, Snapshot *snapshot);

/* formula.c */

/* After the sticks. Fails when memory is short. */
bool replay_write_formula(const Replay *replay, Snapshot *snapshot);

/* picture.c */

/* Chooses how to show a recording that begins with this frame. */
bool replay_settle_view(Replay *replay, const DataFrame *first, Error *error);

bool replay_retune(Model *model, Scene *scene, const KeyChange *change, Error *error);

/* These fail when memory is short. The first is optional: it does the second's slow work, which
 * needs no snapshot. */
bool replay_prepare_picture(Replay *replay);
bool replay_fill_picture(Replay *replay, Snapshot *snapshot);

#endif
