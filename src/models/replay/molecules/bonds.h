/* The bonds of one frame: those that its file lists, and those found from distances. All zeros is
 * none, and the memory is reused. */
#ifndef GRAVITTY_MODELS_REPLAY_MOLECULES_BONDS_H
#define GRAVITTY_MODELS_REPLAY_MOLECULES_BONDS_H

#include "io/trajectory/elements.h"
#include "models/replay/molecules/periodic_box.h"
#include "physics/cell_grid.h"

/* In angstroms: by so much a bond may be longer than the covalent radii of its atoms. */
#define BOND_TOLERANCE 0.4

#define TOUCHING 1.02 /* Radii, for grains that rest on each other. */

enum {
    BOND_ROW_BITS = 27,
    BONDS_AHEAD = 12,
    SAME_SIDE = 13, /* The middle of the 27 ways out of the box. */
};

/* With both atoms wrapped into the box, the first is bonded once it has been moved by `crossing`.
 */
typedef struct Bond {
    uint32_t first : BOND_ROW_BITS;
    uint32_t crossing : 32 - BOND_ROW_BITS;
    uint32_t second;
} Bond;

/* Two atoms are bonded if they are nearer than their reaches together. One of reach 0 never is. */
typedef struct BondRule {
    double reaches[ELEMENT_COUNT]; /* By atomic number; 0 is for what is no element. */
    bool by_radius;                /* What states a radius, and is no element, reaches that far. */
    bool joins_metals;             /* To each other. */
} BondRule;

typedef struct Bonds {
    LIST_OF(Bond) list;
    PeriodicBox box; /* The one that they cross. */
    bool crowded;    /* So many atoms lie within reach of each other that none was searched. */
    LIST_OF(uint8_t) elements; /* The atomic number of each row, or 0. */

    CellGrid grid;
} Bonds;

/* Fills `elements`, and leaves no bonds. This and the next fail when memory is short. */
bool bonds_begin(Bonds *bonds, const DataFrame *frame);

/* After bonds_begin with the same frame. */
bool bonds_find(Bonds *bonds, const DataFrame *frame, const BondRule *rule);

void bonds_release(Bonds *bonds);

static inline Vector frame_position(const DataFrame *frame, size_t row)
{
    return (Vector){frame->columns[COLUMN_X].values[row], frame->columns[COLUMN_Y].values[row],
                    frame->columns[COLUMN_Z].values[row]};
}

static inline Bond bond_of(uint32_t first, uint32_t crossing, uint32_t second)
{
    return (Bond){first & ((1U << BOND_ROW_BITS) - 1), crossing & (UINT32_MAX >> BOND_ROW_BITS),
                  second};
}

static inline double bond_reach(const Bonds *bonds, const DataFrame *frame, const BondRule *rule,
                                size_t row)
{
    const uint8_t element = bonds->elements.items[row];
    const double radius =
        rule->by_radius && element == 0 ? data_frame_value(frame, COLUMN_RADIUS, row) : 0.0;
    return radius > 0.0 ? TOUCHING * radius : rule->reaches[element];
}

static inline Vector crossing_image(int crossing)
{
    const int steps[] = {crossing % 3 - 1, crossing / 3 % 3 - 1, crossing / 9 - 1};
    return (Vector){steps[0], steps[1], steps[2]};
}

/* For a walk through a list of bonds, whose atoms are scattered. */
static inline void bonds_prefetch(const Bond *bonds, size_t at, size_t count,
                                  const DataFrame *frame)
{
    const Bond soon = bonds[min_size(at + BONDS_AHEAD, count - 1)];
    for (size_t axis = COLUMN_X; axis <= COLUMN_Z; axis++) {
        __builtin_prefetch(&frame->columns[axis].values[soon.first]);
        __builtin_prefetch(&frame->columns[axis].values[soon.second]);
    }
}

/* From its first atom to its second. */
static inline Vector bond_vector(const Bonds *bonds, const DataFrame *frame, Bond bond)
{
    const PeriodicBox *box = &bonds->box;
    const Vector first = frame_position(frame, bond.first);
    const Vector second = frame_position(frame, bond.second);
    if (!box->periodic) {
        return vector_subtract(second, first);
    }
    const Vector images = vector_subtract(periodic_image(box, second), periodic_image(box, first));
    return vector_subtract(vector_subtract(second, first),
                           periodic_shift(box, vector_add(images, crossing_image(bond.crossing))));
}

#endif
