/* Sequential impulses, a lane for each contact. */
#ifndef GRAVITTY_MODELS_IMPACT_RIGID_IMPULSE_KERNEL_H
#define GRAVITTY_MODELS_IMPACT_RIGID_IMPULSE_KERNEL_H

#include "models/impact/rigid/contacts.h"

enum {
    BATCH_WIDTH = SIMD_MAX_LANES,
    BATCH_FLOATS = 85 * BATCH_WIDTH,
};

/* A body as the solver sees it. Its scaled spin is its inverse root inertia times its angular
 * momentum, so an impulse changes that along the very vector that measures the contact's speed. */
typedef struct Motion {
    Quad velocity;    /* w: 1 / mass. */
    Quad scaled_spin; /* w: heat. */
} Motion;

/* The rows of the matrix from an angular impulse in the world's axes to a change of scaled spin. */
typedef struct InverseInertia {
    Quad rows[3]; /* w of the first: the overlap that is left alone. */
} InverseInertia;

/* Contacts that share no body. Lanes past `count` repeat the last: they work out the same
 * numbers, and write them to the same places. */
typedef struct Batch {
    _Alignas(MEMORY_ALIGNMENT) float work[BATCH_FLOATS]; /* Laid out by the kernel. */
    uint32_t contacts[BATCH_WIDTH];
    uint32_t firsts[BATCH_WIDTH];
    uint32_t seconds[BATCH_WIDTH];
    uint32_t count;
    uint32_t points; /* The most that any of them has. */
    bool struck;     /* One of them has an impulse far enough above its resting load to bounce. */
} Batch;

typedef struct ImpulseJob {
    Batch *batches;
    Contact *contacts;
    Motion *motions;
    const InverseInertia *inverse_inertias;
    float dt;
    float friction;
    float rest_speed;
    float share; /* Of the impulses, that was applied in the end. */
} ImpulseJob;

/* Each is a ChunkFunction over an ImpulseJob's batches. All but the first write to bodies, so the
 * batches of one job must not share a body. */
typedef struct ImpulseKernels {
    ChunkFunction *prepare;
    ChunkFunction *warm;     /* Warm start: applies the contacts' previous impulses. */
    ChunkFunction *iterate;  /* Brings the contacts to rest. */
    ChunkFunction *record;   /* Given the step's mean motions: keeps the impulses, and adds heat. */
    ChunkFunction *rebound;  /* After those, from no motion and `warm`: restitution. */
    ChunkFunction *separate; /* Changes the motions so that overlaps shrink. */
} ImpulseKernels;

SIMD_DECLARE(ImpulseKernels, impulse_kernels);

#endif
