/* Sparks and dust, emitted where contacts dissipate energy. They are purely visual: they have no
 * mass, and feel only the bound mass as a whole. All zeros is ready for use. */
#ifndef GRAVITTY_MODELS_IMPACT_EMBERS_H
#define GRAVITTY_MODELS_IMPACT_EMBERS_H

#include "models/impact/focus.h"

enum {
    MAX_EMBERS = 12000
};

typedef struct Ember {
    Vector position;
    Vector velocity;
    float warmth; /* From 1 when new down to 0, when it is gone. */
    float fading; /* What that loses in a time unit. */
    uint32_t id;
} Ember;

typedef struct Embers {
    size_t count;
    uint32_t made;
    Random random;
    Ember items[MAX_EMBERS];
} Embers;

/* Moves them on, and makes more from the bodies' fresh heat, which it uses up. */
void embers_tick(Embers *embers, Rigids *rigids, const Focus *focus, double gravity_constant,
                 double seconds);

/* False when memory is short. */
bool embers_show(const Embers *embers, const Focus *focus, double gravity_constant,
                 Snapshot *snapshot);

#endif
