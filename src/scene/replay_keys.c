/* The replay model's scene keys. */
#include "scene/scene_models.h"

static const Key keys[] = {{0}};
static const KeyDefault defaults[] = {{0}};

static bool resolve(Draft *draft, Error *error)
{
    (void)draft;
    return error_input(error, "the replay model is not built yet");
}

const SceneModel replay_scene = {.keys = keys, .defaults = defaults, .resolve = resolve};
