#include "models/replay/molecules/bonds.h"

#include <stdlib.h>

#include "base/bounds.h"
#include "models/replay/molecules/near_pairs.h"

_Static_assert(MAX_BODIES <= 1 << BOND_ROW_BITS, "a row fits a bond");

/* In a share of their reaches. Nearer atoms are two guesses at one, or a site with no mass. */
#define SHORTEST_BOND 0.25

enum {
    MEMO_SLOTS = 64,
    ROW_BLOCKS = 256,
};

bool bonds_begin(Bonds *bonds, const DataFrame *frame)
{
    const char *names[MEMO_SLOTS] = {0};
    uint8_t numbers[MEMO_SLOTS] = {0};
    bonds->list.count = 0;
    bonds->crowded = false;
    bonds->box = periodic_box_of(&frame->box, 0.0);
    if (!LIST_RESIZE(&bonds->elements, frame->count)) {
        return false;
    }
    for (size_t row = 0; row < frame->count; row++) {
        const char *name = data_frame_name(frame, row);
        const size_t slot = (uintptr_t)name % (MEMO_SLOTS - 1);
        if (names[slot] != name) {
            const Element *element = element_named(name);
            names[slot] = name;
            numbers[slot] = (uint8_t)(element ? element - elements : 0);
        }
        bonds->elements.items[row] = numbers[slot];
    }
    return true;
}

static inline bool is_bonded(const Bonds *bonds, const DataFrame *frame, const BondRule *rule,
                             Bond pair)
{
    const uint8_t *numbers = bonds->elements.items;
    const double first = bond_reach(bonds, frame, rule, pair.first);
    const double second = bond_reach(bonds, frame, rule, pair.second);
    const Vector way = bond_vector(bonds, frame, pair);
    const double square = vector_dot(way, way);
    const double limit = (first + second) * (first + second);
    return square < limit && square > SHORTEST_BOND * SHORTEST_BOND * limit && first > 0.0 &&
           second > 0.0 &&
           (rule->joins_metals || !element_is_metal(numbers[pair.first]) ||
            !element_is_metal(numbers[pair.second]));
}

/* In a liquid the grid's order is unrelated to the file's. Dealt into blocks by their first rows,
 * pairs read the frame nearly in order, here and wherever they are used. */
static void sort_roughly(Bond *pairs, size_t count, size_t rows)
{
    unsigned shift = 0;
    while (rows >> shift >= ROW_BLOCKS) {
        shift++;
    }
    size_t ends[ROW_BLOCKS] = {0};
    size_t next[ROW_BLOCKS];
    for (size_t i = 0; i < count; i++) {
        ends[pairs[i].first >> shift]++;
    }
    for (size_t block = 0; block < ROW_BLOCKS; block++) {
        next[block] = block > 0 ? ends[block - 1] : 0;
        ends[block] += next[block];
    }
    for (size_t block = 0; block < ROW_BLOCKS; block++) {
        while (next[block] < ends[block]) {
            const Bond pair = pairs[next[block]];
            Bond *home = &pairs[next[pair.first >> shift]++];
            __builtin_prefetch(&pairs[min_size((size_t)(home - pairs) + BONDS_AHEAD, count - 1)]);
            if ((size_t)(pair.first >> shift) != block) {
                pairs[next[block]] = *home;
                *home = pair;
            }
        }
    }
}

/* Each takes the short way round. After a search, those that it has found are left out. */
static bool add_listed(Bonds *bonds, const DataFrame *frame, const BondRule *rule, bool searched)
{
    for (size_t i = 0; i < frame->bonds.count; i++) {
        const uint32_t *rows = frame->bonds.items[i].rows;
        const Vector first = periodic_shares(&bonds->box, frame_position(frame, rows[0]));
        const Vector second = periodic_shares(&bonds->box, frame_position(frame, rows[1]));
        const Vector way =
            shares_round(vector_subtract(vector_subtract(second, shares_floor(second)),
                                         vector_subtract(first, shares_floor(first))));
        const Bond bond =
            bond_of(rows[0], (uint32_t)(SAME_SIDE + way.x + 3.0 * way.y + 9.0 * way.z), rows[1]);
        if (!(searched && is_bonded(bonds, frame, rule, bond)) &&
            !LIST_APPEND(&bonds->list, bond)) {
            return false;
        }
    }
    return true;
}

bool bonds_find(Bonds *bonds, const DataFrame *frame, const BondRule *rule)
{
    const bool listed = frame->bonds.count > 0 && !frame->bonds_incomplete;
    double longest = 0.0;
    for (size_t row = 0; !listed && row < frame->count; row++) {
        longest = max_double(2.0 * bond_reach(bonds, frame, rule, row), longest);
    }
    bonds->list.count = 0;
    bonds->crowded = false;
    bonds->box = periodic_box_of(&frame->box, longest);
    if (isnormal(longest) && !near_pairs_find(bonds, frame, rule, longest)) {
        return false;
    }
    const size_t pairs = bonds->crowded ? 0 : bonds->list.count;
    sort_roughly(bonds->list.items, pairs, frame->count);
    bonds->list.count = 0;
    for (size_t i = 0; i < pairs; i++) {
        bonds_prefetch(bonds->list.items, i, pairs, frame);
        const Bond pair = bonds->list.items[i];
        bonds->list.items[bonds->list.count] = pair;
        bonds->list.count += is_bonded(bonds, frame, rule, pair);
    }
    return add_listed(bonds, frame, rule, pairs > 0);
}

void bonds_release(Bonds *bonds)
{
    free(bonds->list.items);
    free(bonds->elements.items);
    cell_grid_release(&bonds->grid);
}
