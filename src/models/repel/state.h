/* The repel model's state, shared by the files of this folder. */
#ifndef GRAVITTY_MODELS_REPEL_STATE_H
#define GRAVITTY_MODELS_REPEL_STATE_H

#include "models/attributes.h"
#include "models/model.h"
#include "models/repel/metrics.h"
#include "models/repel/settings.h"
#include "view/particle_view.h"

/* Where particles are being poured. */
typedef struct Spout {
    Ray ray;
    bool held;         /* By a drag. */
    size_t ticks_left; /* Of a pour that a key began. */
} Spout;

typedef struct Repel {
    Model model;
    ParticleSystem particles;
    Spout spout;
    Attributes attributes;
    size_t recorded_columns; /* Of its own. They never change in a run. */
    Colors colors;
    NeighbourCounts neighbours; /* Scratch. */
    IndexList labelled;         /* The particles whose names are shown, most important first. */
} Repel;

/* How the shape is set on the stage at this tick. A graph has none, and is fitted to each frame. */
Stage repel_stage(const Repel *repel);

void repel_transfer(Model *model, StateFile *file);

/* In columns.c. The first is for once the system has started. */
bool repel_start_columns(Repel *repel, Error *error);
bool repel_fill_records(Repel *repel, Snapshot *snapshot, Error *error);
void repel_toggle_neighbours(Repel *repel);

/* Its particles, with the column that is being shown up to date, or all of them. */
bool repel_describe(Repel *repel, bool all, ParticleData *data, Error *error);

/* In picture.c. These fail when memory is short. */
bool repel_start_picture(Repel *repel);
bool repel_fill_picture(Repel *repel, const ParticleData *data, Snapshot *snapshot);

/* The colours of sprites that have their places, where look.color_by leaves them to the model. */
void repel_shade(const ParticleSystem *particles, Chunk chunk, Sprite *sprites);

extern const Rgb repel_spin_colors[2]; /* Down, and up. */

/* Once the sprites have their colours. */
bool repel_add_wires(const Repel *repel, const Stage *stage, Snapshot *snapshot);

/* Lets a tick's worth out of the spout. */
bool repel_pour(Repel *repel, Error *error);

extern const Binding repel_bindings[];

#endif
