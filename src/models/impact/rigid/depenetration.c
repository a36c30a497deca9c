#include "models/impact/rigid/depenetration.h"

enum {
    MAX_ROUNDS = 32,
    CONTACTS_PER_CHUNK = 512,
};

/* In shares of the smaller's size. An overlap past the first is cut to the second, and the rest is
 * the solver's to undo. So are those of a pair that moves by less than the third in a step. */
#define DEEP 0.05
#define SHALLOW 0.03
#define SLOW 0.015

typedef struct Round {
    Contact *contacts;
    Rigids *rigids;
    const CollideKernels *kernels;
    double dt;
    uint32_t number; /* From 0. */
} Round;

static double smaller_size(const Rigids *rigids, const Contact *contact)
{
    return min_double(rigids->list.items[contact->first].size,
                      rigids->list.items[contact->second].size);
}

static double rim_speed_squared(const Rigid *rigid)
{
    return vector_dot(rigid->spin, rigid->spin) * rigid->radius * rigid->radius;
}

/* By the step itself, or by the round before. */
static bool has_moved(const Round *round, const Contact *contact)
{
    const Rigids *rigids = round->rigids;
    const Rigid *first = &rigids->list.items[contact->first];
    const Rigid *second = &rigids->list.items[contact->second];
    if (first->whole || second->whole) {
        return false;
    }
    if (round->number > 0) {
        return first->pushed_until == round->number || second->pushed_until == round->number;
    }
    const Vector velocity = vector_subtract(vector_at(rigids->bodies.velocity, contact->second),
                                            vector_at(rigids->bodies.velocity, contact->first));
    const double slow = SLOW * smaller_size(rigids, contact) / round->dt;
    return vector_dot(velocity, velocity) + rim_speed_squared(first) + rim_speed_squared(second) >
           slow * slow;
}

/* Sets the shortest way out, if it is so. */
static bool is_deep(const Round *round, const Contact *contact, Manifold *manifold)
{
    const double allowed = -DEEP * smaller_size(round->rigids, contact);
    const HullPair pair = contacts_pair(round->rigids, contact->first, contact->second);
    if (round->kernels->gap_along(&pair, quad_vector(contact->facing)) >= allowed) {
        return false;
    }
    round->kernels->collide(&pair, allowed, manifold);
    return manifold->gap < allowed;
}

static void mark_deep(void *context, Chunk chunk)
{
    const Round *round = context;
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        Contact *contact = &round->contacts[i];
        Manifold manifold;
        contact->is_deep = has_moved(round, contact) && is_deep(round, contact, &manifold);
    }
}

/* An earlier push may have parted the two already. */
static bool push_apart(const Round *round, const Contact *contact)
{
    Manifold manifold;
    if (!is_deep(round, contact, &manifold)) {
        return false;
    }
    Bodies *bodies = &round->rigids->bodies;
    Rigid *first = &round->rigids->list.items[contact->first];
    Rigid *second = &round->rigids->list.items[contact->second];
    const Vector normal = matrix_apply(&first->to_world, manifold.normal);
    const double excess = -manifold.gap - SHALLOW * smaller_size(round->rigids, contact);
    const double share = bodies->mass[contact->second] /
                         (bodies->mass[contact->first] + bodies->mass[contact->second]);
    vector_add_at(bodies->position, contact->first, normal, -excess * share);
    vector_add_at(bodies->position, contact->second, normal, excess * (1.0 - share));
    first->pushed_until = second->pushed_until = round->number + 1;
    return true;
}

/* The search is shared among threads. The few pushes are made in the order of the pairs. */
void depenetrate(Contacts *contacts, Rigids *rigids, double dt, Compute compute)
{
    Round round = {contacts->list.items, rigids, SIMD_SELECT(collide_kernels, compute.simd), dt, 0};
    for (size_t i = 0; i < rigids->list.count; i++) {
        rigids->list.items[i].pushed_until = 0;
    }
    for (bool pushed = true; pushed && round.number < MAX_ROUNDS; round.number++) {
        parallel_for(compute.pool, contacts->list.count, CONTACTS_PER_CHUNK, mark_deep, &round);
        pushed = false;
        for (size_t i = 0; i < contacts->list.count; i++) {
            pushed |= round.contacts[i].is_deep && push_apart(&round, &round.contacts[i]);
        }
    }
}
