/* Spins that pair, and the nucleus that they gather round. Even ids spin up and odd ids down. All
 * zeros is an empty set. Functions that return false have run out of memory. */
#ifndef GRAVITTY_MODELS_REPEL_SPINS_H
#define GRAVITTY_MODELS_REPEL_SPINS_H

#include "io/body_table.h"
#include "models/repel/neighbour_grid.h"
#include "models/repel/shape.h"

#define NO_PARTNER UINT32_MAX

typedef struct Bond {
    uint32_t partner;
    float closeness; /* From 0 when the two meet to 1 when they act as one. */
} Bond;

typedef struct Spins {
    LIST_OF(Bond) bonds;
    LIST_OF(double) places[3]; /* Scratch. */
    IndexList singles;         /* Scratch, as is the next. */
    IndexList choices;
    size_t steps;
} Spins;

typedef struct Atom {
    Shape shape;
    double spacing;
    double binding; /* The pull towards the centre, per unit of distance. */
} Atom;

static inline int spin_of(size_t particle)
{
    return particle % 2 == 0 ? 1 : -1;
}

/* Takes in any bodies that are new, as singles. */
bool spins_cover(Spins *spins, const Bodies *bodies);

/* Pairs the rows of opposite spin that name each other in the table's column `partner`. */
void spins_restore(Spins *spins, const BodyTable *table);

/* Begins a step: pairs draw closer, and singles of opposite spin that are each other's nearest
 * pair up. It uses `search` as scratch. */
bool spins_match(Spins *spins, const Bodies *bodies, Atom atom, NeighbourGrid *search, Pool *pool);

/* Where the law sees a particle. Both of a close pair are at its middle: the very same place,
 * where neither law lets them push each other. */
Vector spins_charge_place(const Spins *spins, const Bodies *bodies, size_t particle);

/* The bodies, at those places. It shares their
 * accelerations, and lasts until the next call on `spins`. */
Bodies spins_charges(Spins *spins, const Bodies *bodies);

/* Adds the bonds and the nucleus to the accelerations. */
void spins_bind(const Spins *spins, Bodies *bodies, Atom atom);

/* Breaks every pair. */
void spins_part(Spins *spins);

void spins_release(Spins *spins);

#endif
