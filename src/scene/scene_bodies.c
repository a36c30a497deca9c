#include "scene/scene_bodies.h"

bool scene_bodies_load(Draft *draft, Error *error)
{
    draft_fall_back(draft, "scene.count");
    draft_fall_back(draft, "scene.dimensions");
    return !draft->scene->bodies_path[0] || error_input(error, "body tables are not read yet");
}
