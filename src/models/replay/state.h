/* The replay model's state, shared by the files that play it and that fill its snapshots. */
#ifndef GRAVITTY_MODELS_REPLAY_STATE_H
#define GRAVITTY_MODELS_REPLAY_STATE_H

#include "io/trajectory/trajectory.h"
#include "models/model.h"
#include "models/replay/channel.h"
#include "models/replay/extent.h"
#include "models/replay/settings.h"
#include "view/palette.h"
#include "view/trails.h"

/* What the first frame says of how large to draw a body. */
typedef struct Sizing {
    double unit;     /* In stage units: the radius of a body, or of an atom of 1 angstrom. */
    bool true_radii; /* The file's radii are large enough to see. */
    double heaviest_planet;
    double planet_shrink;
} Sizing;

typedef LIST_OF(uint64_t) SortKeys;

typedef struct Replay {
    Model base;
    const Scene *scene;
    Trajectory *recording;
    double patience;  /* The seconds for which one call may read. */
    uint64_t goal;    /* While waiting; past any frame during a seek. */
    bool cannot_seek; /* The user has just tried. */

    const DataFrame *frame; /* NULL until the first has come. */
    bool settled;           /* The rest is, by the first frame that has bodies. */
    Setting setting;
    Sizing sizing;
    ChannelList channels;
    size_t color_channel;
    size_t stated_channel; /* The one that the scene gives a range for. */
    size_t size_channel;
    Trails trails; /* Only a few planets have them: those of the first frame. */
    uint32_t trail_ids[MAX_TRAILS];
    Palette palette;
    SortKeys sort_keys; /* Scratch. */
} Replay;

/* The index of a body's trail, or the count of trails if it has none. */
static inline size_t replay_trail_of(const Replay *replay, uint32_t id)
{
    size_t trail = 0;
    while (trail < replay->trails.count && replay->trail_ids[trail] != id) {
        trail++;
    }
    return trail;
}

Sizing sizing_for(const DataFrame *first, const Setting *setting);

/* These fail when memory is short. The first two work on the spheres already in the snapshot. */
void replay_size_spheres(const Replay *replay, SphereList *spheres);
bool replay_color_spheres(const Replay *replay, Snapshot *snapshot);
bool replay_fill_picture(const Replay *replay, Snapshot *snapshot);
bool replay_fill_records(Replay *replay, Snapshot *snapshot);

#endif
