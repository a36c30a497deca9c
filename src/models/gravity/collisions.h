/* What overlapping bodies do to each other: a steep repulsion, a bounce, or both. */
#ifndef GRAVITTY_MODELS_GRAVITY_COLLISIONS_H
#define GRAVITTY_MODELS_GRAVITY_COLLISIONS_H

#include "models/gravity/settings.h"
#include "physics/overlaps.h"

/* The sum of two radii at which the repulsion's floor reaches zero. */
#define REPULSION_MAX_RADII 10.0

/* A scene's settings, in the form that a pair needs. */
typedef struct Collisions {
    bool repels;
    bool bounces;
    double restitution;
    double power;
    double touch_strength; /* The repulsion as surfaces meet, per unit of m1 m2: G / s^2. */
    double reach;          /* t = s^(2/n) */
    double least_ratio;    /* Of the gap to t: what keeps the repulsion finite. */
    double push;           /* A fixed body's repulsion is scaled by this, */
    double turn_cosine;    /* and turned by this angle. */
    double turn_sine;
} Collisions;

/* Of the bounces between bodies. */
typedef struct BounceTally {
    uint64_t count;
    double virial; /* The sum of each impulse times the distance between the centres. */
} BounceTally;

Collisions collisions_of(const Scene *scene);

/* Refuses bodies so large that the repulsion's floor means nothing. */
bool collisions_check(const Collisions *collisions, const Bodies *bodies, Error *error);

/* Adds the repulsion to the accelerations. */
void collisions_repel(const Collisions *collisions, const BodyPairList *pairs, Bodies *bodies);

/* Bounces the pairs that are approaching, one after another. */
void collisions_bounce(const Collisions *collisions, const BodyPairList *pairs, Bodies *bodies,
                       BounceTally *tally);
void collisions_bounce_pair(Bodies *bodies, BodyPair pair, double restitution, BounceTally *tally);

/* What is stored in the repulsion. */
double collisions_energy(const Collisions *collisions, const BodyPairList *pairs,
                         const Bodies *bodies);

#endif
