#include "models/repel/spins.h"

#include <stdlib.h>

enum {
    STEPS_PER_MATCH = 30, /* Singles pair in rounds, slowly enough to watch. */
    STEPS_TO_CLOSE = 64,
    MAX_SUITORS = 64,
};

/* Singles look this many times their own spacing round them. */
#define SIGHT 2.0

#define BOND_LENGTH 0.22 /* In spacings. */
#define BOND_STIFFNESS 0.02
/* The two of a pair are pushed round each other by this share of their distance. */
#define TWIRL 0.0012

/* The empty centre, as a share of the radius, and how hard it turns away what enters. */
#define CORE 0.34
#define CORE_STIFFNESS 0.3

bool spins_cover(Spins *spins, const Bodies *bodies)
{
    for (int axis = 0; axis < 3; axis++) {
        if (!LIST_RESERVE(&spins->places[axis], bodies->count)) {
            return false;
        }
    }
    if (!LIST_RESERVE(&spins->singles, bodies->count) ||
        !LIST_RESERVE(&spins->choices, bodies->count) ||
        !LIST_RESERVE(&spins->bonds, bodies->count)) {
        return false;
    }
    while (spins->bonds.count < bodies->count) {
        spins->bonds.items[spins->bonds.count++] = (Bond){.partner = NO_PARTNER};
    }
    return true;
}

void spins_restore(Spins *spins, const BodyTable *table)
{
    for (size_t i = 0; i < table->rows.count; i++) {
        const double stated = body_table_extra(table, i, "partner");
        const size_t other =
            stated >= 0.0 && stated < (double)table->rows.count ? (size_t)stated : i;
        if (spin_of(other) != spin_of(i) &&
            body_table_extra(table, other, "partner") == (double)i) {
            spins->bonds.items[i] = (Bond){.partner = (uint32_t)other, .closeness = 1.0f};
        }
    }
}

static Bodies in_scratch(const Spins *spins, const Bodies *bodies)
{
    Bodies view = *bodies;
    for (int axis = 0; axis < 3; axis++) {
        view.position[axis] = spins->places[axis].items;
    }
    return view;
}

/* The nearest single of the other spin, as an index into `singles`. */
static uint32_t choose(const Spins *spins, const NeighbourGrid *search, size_t rank)
{
    const uint32_t *singles = spins->singles.items;
    const int spin = spin_of(singles[search->grid.order.items[rank]]);
    Neighbour suitors[MAX_SUITORS];
    const size_t count = neighbour_grid_near(search, rank, suitors, MAX_SUITORS);
    Neighbour best = {NO_PARTNER, INFINITY};
    for (size_t i = 0; i < count; i++) {
        if (spin_of(singles[suitors[i].particle]) != spin && suitors[i].square < best.square) {
            best = suitors[i];
        }
    }
    return best.particle;
}

static bool pair_singles(Spins *spins, const Bodies *bodies, Atom atom, NeighbourGrid *search,
                         Pool *pool)
{
    Bodies singles = in_scratch(spins, bodies);
    singles.count = 0;
    for (size_t i = 0; i < bodies->count; i++) {
        if (spins->bonds.items[i].partner == NO_PARTNER) {
            vector_set_at(singles.position, singles.count, vector_at(bodies->position, i));
            spins->singles.items[singles.count++] = (uint32_t)i;
        }
    }
    if (singles.count < 2) {
        return true;
    }
    const RepelSettings room = {.shape = atom.shape.kind, .radius = atom.shape.radius};
    const double sight = SIGHT * repel_spacing(&room, atom.shape.dimensions, singles.count);
    if (!neighbour_grid_sort(search, &singles, atom.shape, sight, pool)) {
        return false;
    }
    uint32_t *choices = spins->choices.items;
    for (size_t rank = 0; rank < singles.count; rank++) {
        choices[search->grid.order.items[rank]] = choose(spins, search, rank);
    }
    for (size_t i = 0; i < singles.count; i++) {
        if (choices[i] != NO_PARTNER && choices[choices[i]] == i) {
            spins->bonds.items[spins->singles.items[i]].partner = spins->singles.items[choices[i]];
        }
    }
    return true;
}

bool spins_match(Spins *spins, const Bodies *bodies, Atom atom, NeighbourGrid *search, Pool *pool)
{
    for (size_t i = 0; i < bodies->count; i++) {
        Bond *bond = &spins->bonds.items[i];
        if (bond->partner != NO_PARTNER) {
            bond->closeness = min_float(bond->closeness + 1.0f / STEPS_TO_CLOSE, 1.0f);
        }
    }
    return ++spins->steps % STEPS_PER_MATCH != 0 || pair_singles(spins, bodies, atom, search, pool);
}

Vector spins_charge_place(const Spins *spins, const Bodies *bodies, size_t particle)
{
    const Bond bond = spins->bonds.items[particle];
    const Vector own = vector_at(bodies->position, particle);
    if (bond.partner == NO_PARTNER) {
        return own;
    }
    const double share = 0.5 * bond.closeness;
    return vector_along(vector_scale(own, 1.0 - share), vector_at(bodies->position, bond.partner),
                        share);
}

Bodies spins_charges(Spins *spins, const Bodies *bodies)
{
    const Bodies charges = in_scratch(spins, bodies);
    for (size_t i = 0; i < bodies->count; i++) {
        vector_set_at(charges.position, i, spins_charge_place(spins, bodies, i));
    }
    return charges;
}

/* Taking the mean of the pushes on the two cancels what each gives the other. */
static void bind_pair(Bodies *bodies, size_t one, Bond bond, Atom atom)
{
    const size_t other = bond.partner;
    const Vector push = vector_scale(
        vector_add(vector_at(bodies->acceleration, one), vector_at(bodies->acceleration, other)),
        0.5);
    const Vector apart =
        vector_subtract(vector_at(bodies->position, other), vector_at(bodies->position, one));
    const Vector along = vector_direction(apart, (Vector){1, 0, 0});
    const double length = BOND_LENGTH * atom.spacing;
    const double stretch = vector_length(apart) - length;
    const Vector tug = vector_along(vector_scale(along, BOND_STIFFNESS * bond.closeness * stretch),
                                    vector_cross(along, (Vector){0, 0, 1}), TWIRL * length);
    vector_set_at(bodies->acceleration, one, vector_add(push, tug));
    vector_set_at(bodies->acceleration, other, vector_subtract(push, tug));
}

void spins_bind(const Spins *spins, Bodies *bodies, Atom atom)
{
    const Bodies charges = in_scratch(spins, bodies);
    const double core = CORE * atom.shape.radius;
    for (size_t i = 0; i < bodies->count; i++) {
        const Vector at = vector_at(charges.position, i);
        const double distance = vector_length(at);
        const double outwards =
            CORE_STIFFNESS * max_double(core - distance, 0.0) - atom.binding * distance;
        vector_add_at(bodies->acceleration, i, vector_direction(at, (Vector){1, 0, 0}), outwards);
    }
    for (size_t i = 0; i < bodies->count; i++) {
        const Bond bond = spins->bonds.items[i];
        if (bond.partner != NO_PARTNER && i < bond.partner) {
            bind_pair(bodies, i, bond, atom);
        }
    }
}

void spins_part(Spins *spins)
{
    for (size_t i = 0; i < spins->bonds.count; i++) {
        spins->bonds.items[i] = (Bond){.partner = NO_PARTNER};
    }
    spins->steps = 0;
}

void spins_release(Spins *spins)
{
    free(spins->bonds.items);
    free(spins->singles.items);
    free(spins->choices.items);
    for (int axis = 0; axis < 3; axis++) {
        free(spins->places[axis].items);
    }
}
