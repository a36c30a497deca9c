#include "models/scene_topology.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "io/trajectory/trajectory.h"
#include "models/scene_data.h"

/* Counting scene.bodies as the first. */
static void remove_file(Scene *scene, size_t index)
{
    char **more = scene->more_bodies.items;
    if (index == 0) {
        const char *slash = strrchr(more[0], '/');
        snprintf(scene->bodies_path, sizeof scene->bodies_path, "%s", more[0]);
        snprintf(scene->name, sizeof scene->name, "%s", slash ? slash + 1 : more[0]);
        text_make_safe(scene->name);
    }
    char **gone = more + (index > 0 ? index - 1 : 0);
    free(*gone);
    memmove((void *)gone, (const void *)(gone + 1),
            (size_t)(more + --scene->more_bodies.count - gone) * sizeof *more);
}

bool scene_topology_find(SceneBuilder *builder, Error *error)
{
    Scene *scene = builder->scene;
    const size_t count = 1 + scene->more_bodies.count;
    if (scene->topology_path[0] || count == 1) {
        return true;
    }
    const char **paths = NEW_ARRAY(const char *, count);
    if (!paths) {
        return error_no_memory(error);
    }
    for (size_t i = 0; i < count; i++) {
        paths[i] = i == 0 ? scene->bodies_path : scene->more_bodies.items[i - 1];
    }
    const size_t found = topology_among(paths, count);
    const bool set =
        found == count || builder_set(builder, "replay.topology", paths[found], (Origin){0}, error);
    free((void *)paths);
    if (set && found < count) {
        remove_file(scene, found);
    }
    return set;
}

bool scene_topology_attach(Scene *scene, Error *error)
{
    if (!scene->topology_path[0]) {
        return true;
    }
    if (strcmp(scene->topology_path, "-") == 0) {
        return error_input(error, "--topology needs a file; give the trajectory on standard input");
    }
    Topology *topology = topology_open(scene->topology_path, scene->warnings, error);
    trajectory_set_topology(scene->data->recording, topology);
    return topology != NULL;
}
