/* The bodies that a scene starts with: its table's, or a star and planets made up from [system]. */
#ifndef GRAVITTY_SIM_GRAVITY_POPULATE_H
#define GRAVITTY_SIM_GRAVITY_POPULATE_H

#include "base/random.h"
#include "scene/scene.h"
#include "sim/bodies.h"

static inline bool scene_has_table(const Scene *scene)
{
    return scene->bodies_path[0] != '\0' || scene->bodies.rows.count > 0;
}

/* The table's row for a body, or NULL for one that was made up or added. */
static inline const TableBody *scene_row(const Scene *scene, size_t body)
{
    return body < scene->bodies.rows.count ? &scene->bodies.rows.items[body] : NULL;
}

bool populate(const Scene *scene, Random *random, Bodies *bodies, Error *error);

/* The mass and radius of one more planet for a made-up system. */
Body populate_planet(const Scene *scene, Random *random);

#endif
