/* The second phase of a step, the narrow phase: it creates, updates and removes contacts. A lasting
 * contact keeps its impulses for warm starting, which lets a pile rest. It also keeps its manifold
 * while the two bodies barely move relative to each other. All zeros is ready for use. */
#ifndef GRAVITTY_MODELS_IMPACT_RIGID_CONTACTS_H
#define GRAVITTY_MODELS_IMPACT_RIGID_CONTACTS_H

#include "models/impact/rigid/broad_phase.h"
#include "models/impact/rigid/collide_kernel.h"

/* Four floats, which the solver moves into lanes as one. */
typedef struct Quad {
    float x, y, z, w;
} Quad;

static inline Quad quad_of(Vector vector, double w)
{
    return (Quad){(float)vector.x, (float)vector.y, (float)vector.z, (float)w};
}

static inline Vector quad_vector(Quad quad)
{
    return (Vector){quad.x, quad.y, quad.z};
}

/* Two chunks that are near each other. With no points they are not in contact. */
typedef struct Contact {
    uint32_t first;
    uint32_t second;
    uint16_t count;
    bool is_deep; /* Only within depenetrate(). */

    /* As of the last time that the hulls were compared, in the first's frame. */
    float gap;
    Quad turn;  /* The second's orientation, */
    Quad shift; /* and its place. */
    Quad facing;
    Quad anchors[MAX_POINTS]; /* The points in the second's frame; w is the first's surface along
                                 `facing`. */

    /* For this step, in the world's axes. */
    Quad normal;           /* w: the number of points. */
    Quad offset;           /* From the first's centre to the second's. */
    Quad arms[MAX_POINTS]; /* From the first's centre; w: the gap. */

    /* What the solver gave the second body last time, per unit of time. */
    float loads[MAX_POINTS];
    Quad grip; /* Friction; w: the torque about the normal. */
} Contact;

typedef struct ContactCounts {
    size_t made;
    size_t kept;
    size_t ended;
} ContactCounts;

typedef LIST_OF(Contact) ContactList;

typedef struct Contacts {
    ContactList list;     /* In the order of the pairs. */
    ContactCounts counts; /* Of the last update. */
    bool cold_start;      /* Turns warm starting off, to measure its effect. */

    IndexList starts; /* By body, as in BroadPhase. */
    ContactList previous;
    LIST_OF(ContactCounts) tallies;
} Contacts;

/* False when memory is short. */
bool contacts_update(Contacts *contacts, const BroadPhase *found, const Rigids *rigids, double dt,
                     Compute compute);

void contacts_release(Contacts *contacts);

/* The second body as the first sees it. Both are chunks. */
HullPair contacts_pair(const Rigids *rigids, size_t first, size_t second);

#endif
