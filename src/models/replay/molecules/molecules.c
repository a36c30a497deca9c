/* Union-find, in which each link also says how many boxes it crosses. A link always leads to an
 * earlier row, so one pass in order flattens them all. */
#include "models/replay/molecules/molecules.h"

enum {
    WATER_ATOMS = 3,
    /* Tallies of a formula. No other three atoms add up to water's. */
    HYDROGEN_TALLY = 1,
    OXYGEN_TALLY = 4,
    WATER_TALLY = 2 * HYDROGEN_TALLY + OXYGEN_TALLY,
};

static inline void skip_parent(Member *member, const Member *parent)
{
    member->link = parent->link;
    for (int edge = 0; edge < 3; edge++) {
        member->image[edge] = (int16_t)(member->image[edge] + parent->image[edge]);
    }
}

/* Adds `sign` times the atom's image to `image`, and halves the path on the way. */
static inline uint32_t find_first(Member *members, uint32_t row, int sign, int image[3])
{
    for (; members[row].link >= 0; row = (uint32_t)members[row].link) {
        if (members[members[row].link].link >= 0) {
            skip_parent(&members[row], &members[members[row].link]);
        }
        for (int edge = 0; edge < 3; edge++) {
            image[edge] += sign * members[row].image[edge];
        }
    }
    return row;
}

static void unite(Member *members, Bond bond)
{
    const Vector crossing = crossing_image(bond.crossing);
    int image[3] = {-(int)crossing.x, -(int)crossing.y, -(int)crossing.z};
    const uint32_t one = find_first(members, bond.first, 1, image);
    const uint32_t other = find_first(members, bond.second, -1, image);
    if (one == other) {
        members[one].endless |= image[0] != 0 || image[1] != 0 || image[2] != 0;
        return;
    }
    Member *first = &members[min_size(one, other)];
    Member *joined = &members[max_size(one, other)];
    first->link += joined->link;
    first->formula = (uint8_t)(first->formula + joined->formula);
    first->endless |= joined->endless;
    joined->link = (int32_t)min_size(one, other);
    for (int edge = 0; edge < 3; edge++) {
        joined->image[edge] = (int16_t)(one < other ? image[edge] : -image[edge]);
    }
}

bool molecules_is_water(const Molecules *molecules, size_t row)
{
    return molecule_size(molecules, row) == WATER_ATOMS &&
           molecules->members.items[molecule_of(molecules, row)].formula == WATER_TALLY;
}

static void flatten(Molecules *molecules)
{
    Member *members = molecules->members.items;
    for (size_t row = 0; row < molecules->members.count; row++) {
        Member *member = &members[row];
        const Member *parent = member->link < 0 ? member : &members[member->link];
        if (parent->endless) {
            *member = (Member){.link = -1, .endless = true};
        } else if (parent->link >= 0) {
            skip_parent(member, parent);
        }
    }
}

bool molecules_find(Molecules *molecules, const Bonds *bonds)
{
    const size_t count = bonds->elements.count;
    if (!LIST_RESIZE(&molecules->members, count)) {
        return false;
    }
    for (size_t row = 0; row < count; row++) {
        const uint8_t element = bonds->elements.items[row];
        molecules->members.items[row] = (Member){.link = -1,
                                                 .formula = element == HYDROGEN ? HYDROGEN_TALLY
                                                            : element == OXYGEN ? OXYGEN_TALLY
                                                                                : 0};
    }
    for (size_t i = 0; i < bonds->list.count; i++) {
        unite(molecules->members.items, bonds->list.items[i]);
    }
    flatten(molecules);
    molecules->water_atoms = molecules->solute_atoms = molecules->largest = 0;
    for (size_t row = 0; row < count; row++) {
        const size_t size = molecule_size(molecules, row);
        molecules->water_atoms += molecules_is_water(molecules, row);
        molecules->solute_atoms += size >= SMALLEST_SOLUTE;
        molecules->largest =
            size > molecule_size(molecules, molecules->largest) ? row : molecules->largest;
    }
    return true;
}

void molecules_join(const Molecules *molecules, const Bonds *bonds, const DataFrame *frame,
                    double *const places[3])
{
    const PeriodicBox *box = &bonds->box;
    for (size_t row = 0; row < frame->count; row++) {
        const int16_t *image = molecules->members.items[row].image;
        const Vector own = frame_position(frame, row);
        const Vector first = frame_position(frame, molecule_of(molecules, row));
        const Vector way =
            vector_add((Vector){image[0], image[1], image[2]},
                       vector_subtract(periodic_image(box, first), periodic_image(box, own)));
        vector_set_at(places, row, vector_add(own, periodic_shift(box, way)));
    }
}

Vector molecules_center(const Molecules *molecules, size_t row, double *const places[3])
{
    const size_t first = molecule_of(molecules, row);
    Vector sum = {0};
    for (size_t other = first; other < molecules->members.count; other++) {
        if (molecule_of(molecules, other) == first) {
            sum = vector_add(sum, vector_at(places, other));
        }
    }
    return vector_scale(sum, 1.0 / (double)molecule_size(molecules, first));
}

/* The frame keeps a first atom's place, so here that holds the molecule's sum, then its shift. */
void molecules_wrap(const Molecules *molecules, const PeriodicBox *box, const DataFrame *frame,
                    double *const places[3])
{
    for (size_t row = frame->count; row-- > 0;) {
        const size_t first = molecule_of(molecules, row);
        const Vector place = vector_at(places, row);
        if (first != row) {
            vector_add_at(places, first, place, 1.0);
        } else {
            const Vector center = vector_scale(place, 1.0 / (double)molecule_size(molecules, row));
            vector_set_at(places, row, periodic_shift(box, periodic_image(box, center)));
        }
    }
    for (size_t row = frame->count; row-- > 0;) {
        const size_t first = molecule_of(molecules, row);
        const Vector place = first != row ? vector_at(places, row) : frame_position(frame, row);
        vector_set_at(places, row, vector_subtract(place, vector_at(places, first)));
    }
}
