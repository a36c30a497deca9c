/* The impact model's state, shared by the files that make up the model. */
#ifndef GRAVITTY_MODELS_IMPACT_STATE_H
#define GRAVITTY_MODELS_IMPACT_STATE_H

#include "models/impact/embers.h"
#include "models/impact/rigid/rigid_world.h"
#include "models/impact/settings.h"
#include "models/model.h"

enum {
    MAX_GLOBES = 34, /* The planet, the asteroid, and those that are thrown. */
    PLANET_GROUP = 0,
};

/* A parent of chunks. Its index is their group. */
typedef struct Parent {
    Fracture *fracture;
    float pattern;
    Random random; /* From which both were made. */
} Parent;

/* A right-drag, in stage units. */
typedef struct Aim {
    bool under_way;
    vec3s from;
    vec3s to;
} Aim;

typedef struct Impact {
    Model model;
    const Scene *scene;
    Random random;
    RigidWorld world;
    Parent globes[MAX_GLOBES];
    size_t globe_count;

    double broken_for;    /* Time units since the planet broke; 0 while it is whole. */
    ContactCounts counts; /* Of the last tick. */
    Focus focus;
    Aim aim;
    Embers embers;
    DataFrame *columns; /* NULL until the bodies are first described. */
} Impact;

/* There must be room for it. Its group is set here. False when memory is short. */
bool impact_add_globe(Impact *impact, double radius, size_t chunks, Launch launch);

/* The same, but it adds no body. */
bool impact_cut_globe(Impact *impact, double radius, size_t chunks);

extern const Binding impact_bindings[];
void impact_transfer(Model *model, StateFile *file);

bool impact_describe(Model *model, bool derived, ParticleData *data, Error *error);

/* These fail when memory is short. */
bool impact_fill_records(const Rigids *rigids, Snapshot *snapshot);
bool impact_fill_picture(const Impact *impact, Snapshot *snapshot);

#endif
