/* What a scene's files hold. */
#ifndef GRAVITTY_MODELS_SCENE_DATA_H
#define GRAVITTY_MODELS_SCENE_DATA_H

#include "config/scene.h"
#include "io/body_table.h"
#include "io/graph/edge_list.h"

typedef struct SceneData {
    char bodies_name[PATH_MAX]; /* scene.bodies as it was given, for messages. */
    BodyTable bodies;
    /* In place of `bodies`, for the replay model. Playing moves it on, so it serves one model at a
     * time. */
    struct Trajectory *recording;
    EdgeList graph;
} SceneData;

#endif
