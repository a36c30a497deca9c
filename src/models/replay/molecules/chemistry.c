#include "models/replay/molecules/chemistry.h"

#include "base/sort.h"

/* A triple bond is 0.77 of its atoms' covalent radii. If many are much shorter, or the atoms have
 * more bonds than a nonmetal can, the names are not elements or the unit is not the angstrom. */
#define SHORTEST_PLAUSIBLE 0.7
#define MAX_IMPLAUSIBLE_SHARE 0.1

/* Between the first and the second shell of a close-packed crystal, in spacings. */
#define NEIGHBOUR_REACH 1.25

enum {
    MAX_PLAUSIBLE_BONDS = 3, /* For each atom, of which a bond has two. */
    /* With no more than one metal atom in so many, the metals are within molecules, as in a haem.
     * With more they are a metal, an oxide or a salt. */
    ATOMS_PER_BOUND_METAL = 8,
    SAMPLED_BONDS = 255,
};

/* Noble gases and the metals of the first two groups make no covalent bonds. */
static bool is_aloof(size_t number)
{
    static const size_t noble_gases[] = {2, 10, 18, 36, 54, 86};
    bool aloof = false;
    for (size_t i = 0; i < COUNT_OF(noble_gases); i++) {
        aloof |= number >= noble_gases[i] && number <= noble_gases[i] + 2;
    }
    return aloof;
}

static double reach_of(size_t number)
{
    return elements[number].radius + 0.5 * BOND_TOLERANCE;
}

/* The lengths of some bonds over their atoms' covalent radii. What is no element counts as carbon.
 */
static size_t sample_stretches(const Bonds *bonds, const DataFrame *frame,
                               double stretches[SAMPLED_BONDS])
{
    const size_t count = min_size(bonds->list.count, SAMPLED_BONDS);
    for (size_t i = 0; i < count; i++) {
        const Bond bond = bonds->list.items[(uint64_t)i * bonds->list.count / count];
        const uint8_t first = bonds->elements.items[bond.first];
        const uint8_t second = bonds->elements.items[bond.second];
        const double length = max_double(vector_length(bond_vector(bonds, frame, bond)), 0.0);
        stretches[i] = length / (elements[first ? first : CARBON].radius +
                                 elements[second ? second : CARBON].radius);
    }
    return count;
}

static bool is_plausible(const Bonds *bonds, const DataFrame *frame, size_t bonding_atoms)
{
    double stretches[SAMPLED_BONDS];
    const size_t count = sample_stretches(bonds, frame, stretches);
    double implausible = 0.0;
    for (size_t i = 0; i < count; i++) {
        implausible += stretches[i] < SHORTEST_PLAUSIBLE;
    }
    return !bonds->crowded && bonds->list.count <= MAX_PLAUSIBLE_BONDS * bonding_atoms &&
           implausible <= MAX_IMPLAUSIBLE_SHARE * (double)count;
}

bool chemistry_judge(Chemistry *chemistry, Bonds *bonds, const DataFrame *frame)
{
    size_t counts[ELEMENT_COUNT] = {0};
    size_t metals = 0;
    size_t bonding = 0;
    *chemistry = (Chemistry){0};
    if (!bonds_begin(bonds, frame)) {
        return false;
    }
    for (size_t row = 0; row < frame->count; row++) {
        counts[bonds->elements.items[row]]++;
        metals += element_is_metal(bonds->elements.items[row]);
    }
    const bool named = 2 * counts[0] <= frame->count;
    const bool binds_metals = metals * ATOMS_PER_BOUND_METAL <= frame->count;
    for (size_t number = 1; named && number < ELEMENT_COUNT; number++) {
        if (!is_aloof(number) && (binds_metals || !element_is_metal(number))) {
            chemistry->rule.reaches[number] = reach_of(number);
            bonding += counts[number];
        }
    }
    if (!bonds_find(bonds, frame, &chemistry->rule)) {
        return false;
    }
    chemistry->has_elements = named && is_plausible(bonds, frame, bonding);
    if (named && !chemistry->has_elements) {
        chemistry->rule = (BondRule){0};
        if (!bonds_find(bonds, frame, &chemistry->rule)) {
            return false;
        }
    }
    chemistry->has_molecules = bonds->list.count > 0;
    return true;
}

BondRule chemistry_rule_for_all(const Chemistry *chemistry, double spacing)
{
    BondRule rule = {.by_radius = true, .joins_metals = true};
    for (size_t number = 0; number < ELEMENT_COUNT; number++) {
        rule.reaches[number] = !chemistry->has_elements ? 0.5 * NEIGHBOUR_REACH * spacing
                               : number > 0             ? reach_of(number)
                                                        : 0.0;
    }
    return rule;
}

bool chemistry_may_be_solution(const Bonds *bonds)
{
    size_t oxygens = 0;
    size_t others = 0;
    for (size_t row = 0; row < bonds->elements.count; row++) {
        oxygens += bonds->elements.items[row] == OXYGEN;
        others += bonds->elements.items[row] != OXYGEN && bonds->elements.items[row] > HYDROGEN;
    }
    return bonds->list.count > 0 && 6 * oxygens > bonds->elements.count && others > 0;
}

double chemistry_unit(const Bonds *bonds, const DataFrame *frame)
{
    double stretches[SAMPLED_BONDS];
    return median(stretches, sample_stretches(bonds, frame, stretches));
}
