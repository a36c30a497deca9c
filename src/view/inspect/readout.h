/* What is told of the bodies that are picked or pointed at: their columns, the distances and the
 * angle between them, and the marks on them. */
#ifndef GRAVITTY_VIEW_INSPECT_READOUT_H
#define GRAVITTY_VIEW_INSPECT_READOUT_H

#include "config/settings.h"
#include "view/particle_data.h"
#include "view/snapshot.h"

/* The words of select.pick: each is an id or a name. */
typedef struct Picks {
    char words[MAX_PICKS][SETTING_WORD_BYTES];
    size_t count;
} Picks;

bool picks_parse(const char *text, Picks *picks, Error *error);

/* The select.pick with this body added, or without it if it is there. A fourth starts anew. */
void picks_toggle(const Picks *picks, const ParticleData *data, uint32_t id,
                  char text[SETTING_WORD_BYTES]);

/* The shortest of the offset's images across the box's periodic sides. */
Vector box_minimum_image(const SimulationBox *box, Vector offset);

/* The snapshot must have its picture, with the hidden bodies still in it. */
void readout_add(const Picks *picks, OptionalId pointed, const ParticleData *data,
                 Snapshot *snapshot);

#endif
