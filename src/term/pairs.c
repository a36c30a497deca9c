#include "term/pairs.h"

#include <string.h>

#include <curses.h>

int pairs_find(Pairs *pairs, CellColor ink, CellColor paper)
{
    if (ink == CELL_COLOR_DEFAULT && paper == CELL_COLOR_DEFAULT) {
        return 0;
    }
    uint16_t *number = &pairs->numbers[ink + 1][paper + 1];
    if (*number == 0) {
        if (pairs->made < UINT16_MAX && init_extended_pair(pairs->made + 1, ink, paper) == OK) {
            *number = (uint16_t)++pairs->made;
        } else {
            pairs->ran_out = pairs->made > 0;
        }
    }
    return *number;
}

void pairs_recycle(Pairs *pairs)
{
    if (pairs->ran_out) {
        reset_color_pairs();
        memset(pairs, 0, sizeof *pairs);
    }
}
