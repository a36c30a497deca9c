/* The repel model's state, shared by the files of this folder. */
#ifndef GRAVITTY_MODELS_REPEL_STATE_H
#define GRAVITTY_MODELS_REPEL_STATE_H

#include "models/model.h"
#include "models/repel/metrics.h"
#include "models/repel/settings.h"
#include "view/stage.h"

/* Where particles are being poured. */
typedef struct Spout {
    Ray ray;
    bool held;         /* By a drag. */
    size_t ticks_left; /* Of a pour that a key began. */
} Spout;

typedef struct Repel {
    Model model;
    ParticleSystem particles;
    uint64_t steps;
    Spout spout;
    RepelColoring coloring;
    NeighbourCounts neighbours;  /* Scratch. */
    IndexList labelled;          /* The particles whose names are shown, most important first. */
    float linear[UINT8_MAX + 1]; /* Light, by sRGB byte. */
} Repel;

/* How the shape is set on the stage at this tick. A graph has none, and is fitted to each frame. */
Stage repel_stage(const Repel *repel);

/* Readies the picture once the system has started. This and the next three fail when memory is
 * short. */
bool repel_start_picture(Repel *repel);
bool repel_fill_picture(Repel *repel, Snapshot *snapshot);

/* Colours the snapshot's sprites, and adds any legend. */
bool repel_color(Repel *repel, Snapshot *snapshot);

/* Once the sprites have their colours. `scale` is stage units in one of the scene's. */
bool repel_add_wires(const Repel *repel, double scale, Snapshot *snapshot);

LinearRgb repel_linear(const Repel *repel, Rgb color);

/* "" when it has none. */
const char *repel_name(const Repel *repel, size_t particle);

/* Lets a tick's worth out of the spout. */
bool repel_pour(Repel *repel, Error *error);

extern const Binding repel_bindings[];

#endif
