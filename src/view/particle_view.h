/* Turns a model's particles into a snapshot's spheres, legend, lights, names, trails and records.
 * One thread at a time may use it. All zeros is fit to be set up. */
#ifndef GRAVITTY_VIEW_PARTICLE_VIEW_H
#define GRAVITTY_VIEW_PARTICLE_VIEW_H

#include "base/pool.h"
#include "view/colors.h"
#include "view/planets/globes.h"
#include "view/planets/moons.h"
#include "view/sizes.h"
#include "view/stage.h"
#include "view/trails.h"

typedef struct ParticleView {
    /* The model sets these, and starts the colours. */
    Pool *pool;
    Stage stage;
    Colors colors;
    Sizes sizes;
    Surface plain_surface; /* Of what is neither star nor planet. */
    bool orrery;
    const RowLookList *stated_looks; /* By id; may be NULL. */

    GlobeLooks globes;
    Moons moons;
    Trails trails;
} ParticleView;

/* Settles the sizes and finds the moons. `gravity_constant` is NaN if it is not known, and 0 for no
 * moons. This and the rest fail when memory is short. */
bool particle_view_start(ParticleView *view, const ParticleData *data, double gravity_constant);
void particle_view_release(ParticleView *view);

/* Extends the trails of the first `count` particles, or of the heaviest, and drops any others. */
bool particle_view_trace(ParticleView *view, const ParticleData *data, double time, size_t count,
                         bool heaviest);

/* A sphere for each particle, in order, and all that goes with them. */
bool particle_view_draw(ParticleView *view, const ParticleData *data, Snapshot *snapshot);

/* In order of id, with the first `extra_count` extra columns. */
bool particle_view_record(const Colors *colors, const ParticleData *data, size_t extra_count,
                          Snapshot *snapshot);

#endif
