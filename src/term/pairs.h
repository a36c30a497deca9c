/* ncurses colours a cell by the number of a pair of colours, and has only so many. Pairs are made
 * as they are first wanted. ncurses must be started, with its colours. */
#ifndef GRAVITTY_TERM_PAIRS_H
#define GRAVITTY_TERM_PAIRS_H

#include <stdbool.h>

#include "term/cells.h"

enum {
    PAIR_COLORS = 1 + 256 /* The default, and the palette. */
};

/* All zeros has none made. */
typedef struct Pairs {
    uint16_t numbers[PAIR_COLORS][PAIR_COLORS];
    int made;
    bool ran_out;
} Pairs;

/* When they have run out, the terminal's own colours. */
int pairs_find(Pairs *pairs, CellColor foreground, CellColor background);

/* If they have run out, begins again, and ncurses repaints. Call it before drawing a picture. */
void pairs_recycle(Pairs *pairs);

#endif
