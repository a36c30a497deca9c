#include "term/pairs.h"

#include <string.h>

#include <curses.h>

int pairs_find(Pairs *pairs, CellColor foreground, CellColor background)
{
    if (foreground == CELL_COLOR_DEFAULT && background == CELL_COLOR_DEFAULT) {
        return 0;
    }
    uint16_t *number = &pairs->numbers[foreground + 1][background + 1];
    if (*number == 0) {
        if (pairs->made < UINT16_MAX &&
            init_extended_pair(pairs->made + 1, foreground, background) == OK) {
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
