/* The bodies that a scene starts with: its table's, or those that its layout makes up. */
#ifndef GRAVITTY_MODELS_GRAVITY_LAYOUTS_POPULATE_H
#define GRAVITTY_MODELS_GRAVITY_LAYOUTS_POPULATE_H

#include "base/random.h"
#include "models/gravity/world.h"

static inline bool scene_makes_up(const Scene *scene, SystemLayout layout)
{
    return !scene_has_table(scene) && system_settings(scene)->layout == layout;
}

/* The table's row for a body, or NULL for one that was made up. Only while the model is being
 * created: the rows may be freed after that. */
static inline const TableBody *scene_row(const Scene *scene, size_t body)
{
    return body < scene->data->bodies.rows.count ? &scene->data->bodies.rows.items[body] : NULL;
}

/* Fills a world that has no bodies yet. */
bool populate(World *world, Random *random, Error *error);

/* The mass and radius of a body that is added by a click, or flung. */
Body populate_newcomer(const World *world, Random *random, bool flung);

#endif
