/* How large particles are drawn, in stage units. Real stars and planets are specks beside their
 * orbits, so unless the largest would be plain to see, their sizes keep their order and no more.
 * Atoms seldom state a size, and take theirs from their spacing and their elements. */
#ifndef GRAVITTY_VIEW_SIZES_H
#define GRAVITTY_VIEW_SIZES_H

#include "view/channel.h"

#define PLAIN_TO_SEE 0.3   /* A radius. */
#define ADDED_RADIUS 0.35f /* Of a body that joins a simulation later, and has none. */

/* The made-up sizes of stars, or of the rest. */
typedef struct SizeRank {
    double widest;
    double heaviest;
    double smallest;
    double span;
} SizeRank;

typedef struct Sizes {
    /* The model sets these. */
    Channel channel;
    double magnification;
    double min_true;  /* Stated radii are drawn true if the largest would be this large. */
    bool has_atoms;   /* What is neither star nor planet is an atom. */
    bool roomy;       /* The orbits are drawn spread out, so a star need not keep clear of them. */
    double ball_unit; /* Unless it is 0, atoms are balls between sticks, and this is an angstrom. */

    double scale; /* Stage units in one of the world's. */
    bool is_true;
    double atom_unit; /* The radius of an atom of 1 angstrom, or of no element. */
    double spacing;   /* From an atom to the nearest, in the world; may be 0 or infinite. */
    SizeRank ranks[2];
    double dust_share;  /* Of a planet's size, for a particle among planets. */
    size_t first_added; /* The id of the first body that joined later. */
    Range range;        /* Of the channel, in the frame that was last prepared. */
} Sizes;

void sizes_start(Sizes *sizes, const ParticleData *data, double scale);
void sizes_prepare(Sizes *sizes, const ParticleData *data);

/* The radii of `count` particles of that frame, from `first` on. Those that are made up for stars
 * and planets grow by `widening`. Any thread may call it. */
void sizes_paint(const Sizes *sizes, const ParticleData *data, double widening, size_t first,
                 size_t count, float *out);

#endif
