#include "models/impact/rigid/contacts.h"

#include <stdlib.h>
#include <string.h>

enum {
    BODIES_PER_CHUNK = 32
};

/* Points are found again once the hulls have shifted by this share of the smaller's size. It is
 * less than the margin, so nothing new can have touched meanwhile. */
#define STALE_DRIFT (0.5 * CONTACT_MARGIN)

typedef struct Update {
    Contacts *contacts;
    const BroadPhase *found;
    const Rigids *rigids;
    const CollideKernels *kernels;
    double dt;
} Update;

/* How two bodies stand to each other now. */
typedef struct Stance {
    const Rigid *first;
    const Rigid *second;
    Vector offset;   /* In the world's axes. */
    Quaternion turn; /* These two in the first's. */
    Vector shift;
} Stance;

static inline Stance stance_of(const Rigids *rigids, size_t first, size_t second)
{
    const Rigid *a = &rigids->list.items[first];
    const Rigid *b = &rigids->list.items[second];
    const Vector offset = vector_subtract(vector_at(rigids->bodies.position, second),
                                          vector_at(rigids->bodies.position, first));
    return (Stance){a, b, offset,
                    quaternion_multiply(quaternion_inverse(a->orientation), b->orientation),
                    matrix_apply_back(&a->to_world, offset)};
}

static HullPair pair_of(const Stance *stance)
{
    return (HullPair){stance->first->hull, stance->second->hull, quaternion_matrix(stance->turn),
                      stance->shift};
}

HullPair contacts_pair(const Rigids *rigids, size_t first, size_t second)
{
    const Stance stance = stance_of(rigids, first, second);
    return pair_of(&stance);
}

/* No point of the second has moved farther than this since the hulls were compared. */
static double drift_since(const Contact *contact, const Stance *stance)
{
    const Vector axis = vector_subtract(stance->turn.axis, quad_vector(contact->turn));
    const double w = stance->turn.w - contact->turn.w;
    return vector_distance(stance->shift, quad_vector(contact->shift)) +
           2.0 * stance->second->radius * sqrt(vector_dot(axis, axis) + w * w);
}

/* Each old point's load goes to the nearest new one. */
static void inherit_loads(Contact *contact, const Contact *old)
{
    memset(contact->loads, 0, sizeof contact->loads);
    contact->grip = old->count > 0 ? old->grip : (Quad){0};
    for (size_t i = 0; i < old->count; i++) {
        size_t nearest = 0;
        double least = INFINITY;
        for (size_t j = 0; j < contact->count; j++) {
            const Vector apart =
                vector_subtract(quad_vector(contact->anchors[j]), quad_vector(old->anchors[i]));
            nearest = vector_dot(apart, apart) < least ? j : nearest;
            least = min_double(vector_dot(apart, apart), least);
        }
        contact->loads[nearest] += old->loads[i];
    }
}

/* How fast the second moves against the first, in the first's frame. */
typedef struct RelativeMotion {
    Vector velocity;
    double turning; /* What its turning may add at any point. */
} RelativeMotion;

static RelativeMotion relative_motion(const Bodies *bodies, const Contact *contact,
                                      const Stance *stance)
{
    const Vector velocity = vector_subtract(vector_at(bodies->velocity, contact->second),
                                            vector_at(bodies->velocity, contact->first));
    const Vector carried = vector_cross(stance->first->spin, stance->offset);
    return (RelativeMotion){
        matrix_apply_back(&stance->first->to_world, vector_subtract(velocity, carried)),
        vector_distance(stance->second->spin, stance->first->spin) * stance->second->radius};
}

/* The axis that parted two hulls last time mostly still does, and is far quicker to try. */
static void compare_hulls(const Update *update, const Stance *stance, RelativeMotion motion,
                          Vector axis, Contact *contact)
{
    const HullPair pair = pair_of(stance);
    const double margin = CONTACT_MARGIN * min_double(stance->first->size, stance->second->size);
    const double closing = max_double(motion.turning - vector_dot(motion.velocity, axis), 0.0);
    Manifold manifold;
    manifold.normal = axis;
    manifold.gap = update->kernels->gap_along(&pair, axis);
    manifold.count = 0;
    if (manifold.gap <= margin + closing * update->dt) {
        const double speed = vector_length(motion.velocity) + motion.turning;
        update->kernels->collide(&pair, margin + speed * update->dt, &manifold);
    }
    contact->count = (uint16_t)manifold.count;
    contact->gap = (float)manifold.gap;
    contact->turn = quad_of(stance->turn.axis, stance->turn.w);
    contact->shift = quad_of(stance->shift, 0.0);
    contact->facing = quad_of(manifold.normal, 0.0);
    for (size_t i = 0; i < manifold.count; i++) {
        const ManifoldPoint *point = &manifold.points[i];
        contact->anchors[i] =
            quad_of(matrix_apply_back(&pair.turn, vector_subtract(point->place, pair.shift)),
                    vector_dot(point->place, manifold.normal) - point->gap);
    }
}

/* Both bodies are pushed at one place, midway between them, so angular momentum is kept. */
static void place_points(Contact *contact, const Stance *stance)
{
    const Vector normal = matrix_apply(&stance->first->to_world, quad_vector(contact->facing));
    contact->normal = quad_of(normal, contact->count);
    contact->offset = quad_of(stance->offset, 0.0);
    memset(contact->arms, 0, sizeof contact->arms);
    for (size_t i = 0; i < contact->count; i++) {
        const Quad anchor = contact->anchors[i];
        const Vector arm = vector_add(stance->offset,
                                      matrix_apply(&stance->second->to_world, quad_vector(anchor)));
        const double gap = vector_dot(arm, normal) - anchor.w;
        contact->arms[i] = quad_of(vector_along(arm, normal, -0.5 * gap), gap);
    }
}

/* `contact` comes with its bodies set. */
static void update_contact(const Update *update, const Contact *old, Contact *contact)
{
    const Stance stance = stance_of(update->rigids, contact->first, contact->second);
    const Rigid *first = stance.first;
    const Rigid *second = stance.second;
    if (first->whole || second->whole) {
        *contact = (Contact){.first = contact->first, .second = contact->second};
        return;
    }
    const RelativeMotion motion = relative_motion(&update->rigids->bodies, contact, &stance);
    const double size = min_double(first->size, second->size);
    const double travel = (vector_length(motion.velocity) + motion.turning) * update->dt;
    const double drift = drift_since(old, &stance);
    if (old->count == 0 && old->gap - drift > STALE_DRIFT * size + travel) {
        memcpy(contact, old, offsetof(Contact, anchors));
        return;
    }
    if (old->count > 0 && drift + travel < STALE_DRIFT * size) {
        *contact = *old;
    } else {
        compare_hulls(update, &stance, motion, quad_vector(old->facing), contact);
        if (contact->count == 0) {
            return;
        }
        inherit_loads(contact, old);
    }
    if (update->contacts->cold_start) {
        inherit_loads(contact, &(Contact){0});
    }
    place_points(contact, &stance);
}

/* Pairs mostly keep their order, so the search starts after the last one found. */
static const Contact *find_old(const Contacts *contacts, size_t body, uint32_t partner,
                               size_t *cursor)
{
    static const Contact none;
    if (body + 1 >= contacts->starts.count || contacts->previous.count == 0) {
        return &none;
    }
    const Contact *olds = contacts->previous.items + contacts->starts.items[body];
    const size_t count = contacts->starts.items[body + 1] - contacts->starts.items[body];
    for (size_t tried = 0; tried < count; tried++) {
        const Contact *old = &olds[*cursor];
        *cursor = *cursor + 1 < count ? *cursor + 1 : 0;
        if (old->second == partner) {
            return old;
        }
    }
    return &none;
}

static void update_bodies(void *context, Chunk chunk)
{
    const Update *update = context;
    const BroadPhase *found = update->found;
    ContactCounts tally = {0};
    for (size_t body = chunk.begin; body < chunk.end; body++) {
        size_t cursor = 0;
        for (size_t i = found->starts.items[body]; i < found->starts.items[body + 1]; i++) {
            Contact *contact = &update->contacts->list.items[i];
            contact->first = (uint32_t)body;
            contact->second = found->partners.items[i];
            const Contact *old = find_old(update->contacts, body, contact->second, &cursor);
            update_contact(update, old, contact);
            tally.made += contact->count > 0 && old->count == 0;
            tally.kept += contact->count > 0 && old->count > 0;
        }
    }
    update->contacts->tallies.items[chunk.index] = tally;
}

bool contacts_update(Contacts *contacts, const BroadPhase *found, const Rigids *rigids, double dt,
                     Compute compute)
{
    const size_t count = rigids->list.count;
    if (!LIST_RESIZE(&contacts->previous, found->partners.count) ||
        !LIST_RESIZE(&contacts->tallies, divide_up(count, BODIES_PER_CHUNK)) ||
        !LIST_RESERVE(&contacts->starts, count + 1)) {
        return false;
    }
    const ContactList spare = contacts->previous;
    contacts->previous = contacts->list;
    contacts->list = spare;

    Update update = {contacts, found, rigids, SIMD_SELECT(collide_kernels, compute.simd), dt};
    parallel_for(compute.pool, count, BODIES_PER_CHUNK, update_bodies, &update);
    memcpy(contacts->starts.items, found->starts.items, (count + 1) * sizeof(uint32_t));
    contacts->starts.count = count + 1;

    ContactCounts counts = {0};
    for (size_t i = 0; i < contacts->tallies.count; i++) {
        counts.made += contacts->tallies.items[i].made;
        counts.kept += contacts->tallies.items[i].kept;
    }
    counts.ended = contacts->counts.made + contacts->counts.kept - counts.kept;
    contacts->counts = counts;
    return true;
}

void contacts_release(Contacts *contacts)
{
    free(contacts->list.items);
    free(contacts->previous.items);
    free(contacts->starts.items);
    free(contacts->tallies.items);
    *contacts = (Contacts){0};
}
