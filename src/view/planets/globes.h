/* Chooses how planets look from near by: as their table says, or as the real one of that name does,
 * or by their mass. */
#ifndef GRAVITTY_VIEW_PLANETS_GLOBES_H
#define GRAVITTY_VIEW_PLANETS_GLOBES_H

#include "io/body_details.h"
#include "view/particle_data.h"
#include "view/snapshot.h"

typedef struct GlobeLook {
    Globe globe;         /* Less what it takes from its sphere. */
    bool pole_is_stated; /* So it is in the user's coordinates, and not the stage's. */
} GlobeLook;

typedef LIST_OF(GlobeLook) GlobeLooks; /* Release it with free(looks->items). */

/* 0xRRGGBB for a planet of ours or the Moon; otherwise NaN. */
double globes_known_color(const char *name);

/* `stated` is by id, and may be NULL. Both fail when memory is short. */
bool globes_choose(GlobeLooks *looks, const ParticleData *data, const RowLookList *stated);

/* For a snapshot that has its placement, its labels, and a sphere for each particle. */
bool globes_show(const GlobeLooks *looks, const ParticleData *data, Snapshot *snapshot);

#endif
