/* Times and G in words, with their units where a table's header gives enough to know them. */
#ifndef GRAVITTY_MODELS_GRAVITY_UNITS_H
#define GRAVITTY_MODELS_GRAVITY_UNITS_H

#include "config/scene_builder.h"
#include "models/gravity/settings.h"
#include "view/snapshot.h"

typedef struct QuantityText {
    char text[46];
} QuantityText;

/* Such as "t = 27.3 d", in the unit that suits its size, or "t = 27.3". */
QuantityText gravity_time_text(const Scene *scene, double time);

/* The same, as the snapshot's clock. */
void gravity_set_clock(const Scene *scene, Snapshot *snapshot);

/* Such as "G = 39.4769 AU^3/(Msun yr^2)", or "G = 1". */
QuantityText gravity_constant_text(const Scene *scene);

/* Gives the table the units that system.units names. */
bool gravity_take_units(SceneBuilder *builder, Error *error);

#endif
