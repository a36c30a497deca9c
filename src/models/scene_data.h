/* What a scene's files hold. */
#ifndef GRAVITTY_MODELS_SCENE_DATA_H
#define GRAVITTY_MODELS_SCENE_DATA_H

#include <sys/types.h>

#include "config/scene.h"
#include "io/body_table.h"
#include "io/graph/edge_list.h"
#include "physics/integrators/kepler.h"

typedef struct FileIdentity {
    dev_t device;
    ino_t inode;
} FileIdentity;

/* Where a [ring]'s rows begin, and what they go round. */
typedef struct RingRows {
    size_t first;
    Orbit center;
} RingRows;

typedef struct SceneData {
    char bodies_name[PATH_MAX];        /* scene.bodies as it was given, for messages. */
    LIST_OF(FileIdentity) more_bodies; /* Of the scene's, so that no output replaces one. */
    BodyTable bodies;
    LIST_OF(RingRows) rings; /* One for each section. */
    /* In place of `bodies`, for the replay model. Playing moves it on, so it serves one model at a
     * time. */
    struct Trajectory *recording;
    EdgeList graph;
} SceneData;

#endif
