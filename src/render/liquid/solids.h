/* The obstacles as they bear on the liquid's fields. A wall hides part of a sample's surroundings,
 * where no drop can be, so the sample reads low and the liquid would draw back from the wall. Its
 * gain makes up for that. All zeros is empty, and the gains last until their inputs change. */
#ifndef GRAVITTY_RENDER_LIQUID_SOLIDS_H
#define GRAVITTY_RENDER_LIQUID_SOLIDS_H

#include "render/liquid/lattice.h"

/* An edge of an obstacle, with the obstacle's radius. */
typedef struct Capsule {
    vec2s from;
    vec2s to;
    float radius;
    uint32_t polygon; /* The same for the edges of one polygon; 0 if it is not of one. */
} Capsule;

typedef LIST_OF(Capsule) Capsules;

typedef struct Solids {
    Capsules edges; /* On the stage. */
    Samples gain;   /* 1 in the open, and 0 deep in an obstacle. */

    Capsules earlier; /* What the gains are for. */
    Lattice lattice;
    vec2s half_size;
    float reach;

    Capsules level; /* Scratch: those that bear on a row, */
    Capsules near;  /* and on a sample. */
} Solids;

/* Lists the edges. These are false when memory is short. */
bool solids_list(Solids *solids, const Liquid *liquid);

/* Brings the gains up to date, for drops that reach that far. */
bool solids_weigh(Solids *solids, Lattice lattice, vec2s half_size, float reach);

void solids_release(Solids *solids);

#endif
