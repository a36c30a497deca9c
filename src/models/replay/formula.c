/* The letters of a skeletal formula, for an output that has no room for balls. */
#include "models/replay/state.h"

enum {
    MAX_FORMULA_ATOMS = 6000 /* More would be a tangle at any zoom. */
};

/* A carbon in a chain is a bare corner. So is a hydrogen, unless it is on one and is left out. */
static void abbreviate(AtomSymbol *symbol, uint8_t own, uint8_t partner)
{
    if (partner != HYDROGEN && (own == HYDROGEN || own == CARBON)) {
        *symbol = (AtomSymbol){.left_out = own == HYDROGEN && partner == CARBON};
    }
}

bool replay_write_formula(const Replay *replay, Snapshot *snapshot)
{
    const uint8_t *numbers = replay->bonds.elements.items;
    Sticks *sticks = &snapshot->sticks;
    size_t shown = 0;
    size_t atoms = 0;
    if (!replay->chemistry.has_elements || replay->view.colors.channel.column != COLUMN_NAME ||
        sticks->list.count == 0 || sticks->list.count > 2 * (size_t)MAX_FORMULA_ATOMS) {
        return true;
    }
    for (size_t row = 0; row < snapshot->spheres.count; row++) {
        shown += snapshot_shows(snapshot, row);
        atoms +=
            snapshot_shows(snapshot, row) && snapshot->spheres.items[row].surface == SURFACE_PLAIN;
    }
    if (atoms > MAX_FORMULA_ATOMS) {
        return true;
    }
    if (!LIST_RESIZE(&sticks->symbols, shown)) {
        return false;
    }
    for (size_t row = 0; row < snapshot->spheres.count; row++) {
        if (snapshot_shows(snapshot, row)) {
            const char *letters = elements[numbers[row]].symbol;
            sticks->symbols.items[snapshot_slot(snapshot, row)] =
                (AtomSymbol){.letters = {letters[0], letters[1]}};
        }
    }
    for (size_t i = 0; i < replay->bonds.list.count; i++) {
        const Bond bond = replay->bonds.list.items[i];
        if (snapshot_shows(snapshot, bond.first) && snapshot_shows(snapshot, bond.second)) {
            abbreviate(&sticks->symbols.items[snapshot_slot(snapshot, bond.first)],
                       numbers[bond.first], numbers[bond.second]);
            abbreviate(&sticks->symbols.items[snapshot_slot(snapshot, bond.second)],
                       numbers[bond.second], numbers[bond.first]);
        }
    }
    return true;
}
