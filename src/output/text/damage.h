/* Live play: what the screen holds, and which of a frame's changes are worth their bytes. */
#ifndef GRAVITTY_OUTPUT_TEXT_DAMAGE_H
#define GRAVITTY_OUTPUT_TEXT_DAMAGE_H

#include "base/buffer.h"
#include "base/memory.h"
#include "output/text/canvas.h"

typedef struct DamageLimits {
    int tolerance;    /* In true colour, a channel that is this near is right. */
    int prompt_error; /* A cell that is this wrong goes at once; one half as wrong, in four frames.
                       */
    size_t max_bytes; /* For a frame that is not a redraw; 0 for no limit. */
} DamageLimits;

typedef LIST_OF(TextCell) CellList;

/* All zeros to begin with; it keeps its room from frame to frame. */
typedef struct Damage {
    TextGrid screen; /* Its cells are `shown`. */
    bool unfinished; /* The last frame met its limit of bytes. */
    CellList shown;
    CellList next;
    CellList before;
    LIST_OF(uint32_t)
    debts; /* For each cell, its squared error summed over the frames it has waited. */
    LIST_OF(uint64_t) queue; /* A debt, with the cell's index below it. */
} Damage;

/* Appends what brings the screen near to the canvas. Past the limit of bytes, the cells that have
 * been most wrong for longest go first, and the rest wait. False when memory is short. */
bool damage_repair(Damage *damage, const Canvas *canvas, DamageLimits limits, bool redraw,
                   Buffer *bytes);

void damage_release(Damage *damage);

#endif
