/* Rigid bodies: the Bodies that gravity sees, and beside each its shape, orientation and spin. A
 * body is a convex chunk, or a ball that is still whole. All zeros is an empty set. */
#ifndef GRAVITTY_MODELS_IMPACT_RIGID_RIGIDS_H
#define GRAVITTY_MODELS_IMPACT_RIGID_RIGIDS_H

#include "base/memory.h"
#include "models/impact/rigid/fracture.h"
#include "physics/bodies.h"

typedef struct Rigid {
    const Hull *hull;      /* Borrowed; NULL while it is whole. */
    const Fracture *whole; /* Borrowed: the chunks that it will break into, or NULL. */
    double radius;         /* To its farthest corner. */
    double size;           /* Its hull's, or the mean of those that it will break into. */

    Quaternion orientation;
    Matrix to_world; /* The same as a matrix. */
    Vector momentum; /* Angular, about its centre, in the world's axes. */
    Vector spin;     /* The angular velocity that follows from those. */

    /* C^-1, where C C^T is the inertia in its own axes. It turns angular momentum into a vector
     * whose square is twice the energy, and its transpose turns that into angular velocity. */
    Matrix inverse_root_inertia;

    double heat;       /* Energy per unit of mass. */
    double fresh_heat; /* The part of it that has come since someone last set this to zero. */
    double glow;       /* The heat that shows, which the caller keeps. */
    uint32_t group;    /* The caller's; chunks inherit it. */

    uint32_t pushed_until; /* Only within depenetrate(): the round after the last that moved it. */
} Rigid;

typedef struct Rigids {
    Bodies bodies; /* The radii are swept bounds for one step, for the broad phase. */
    LIST_OF(Rigid) list;
} Rigids;

typedef struct Launch {
    Vector position;
    Vector velocity;
    Quaternion orientation;
    Vector spin;
    double mass;
    uint32_t group;
} Launch;

/* All three fail when memory is short, and then change nothing. */
bool rigids_add_chunk(Rigids *rigids, const Hull *hull, const Launch *launch);
bool rigids_add_whole(Rigids *rigids, const Fracture *fracture, const Launch *launch);

/* The first chunk takes the place of the whole body, and the rest go at the end. */
bool rigids_shatter(Rigids *rigids, size_t index);

void rigids_release(Rigids *rigids);

/* Brings `to_world` and `spin` into line with the orientation and the angular momentum. */
void rigid_refresh(Rigid *rigid);

/* The angular velocity that it would have if it were turned so. */
Vector rigid_spin_at(const Rigid *rigid, const Matrix *to_world);

double rigids_kinetic_energy(const Rigids *rigids);

#endif
