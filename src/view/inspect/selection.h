/* Which of a model's particles are shown. It is marked before a snapshot is filled, and takes the
 * hidden ones out afterwards, so colours, sizes and the framing are always those of the whole.
 * One thread at a time may use it. All zeros is fit to use, once it has a pool. */
#ifndef GRAVITTY_VIEW_INSPECT_SELECTION_H
#define GRAVITTY_VIEW_INSPECT_SELECTION_H

#include "base/pool.h"
#include "view/inspect/cut.h"
#include "view/inspect/filter.h"

typedef struct Selection {
    /* The caller keeps these up to date. */
    Pool *pool;
    CutBasis basis;
    OptionalId pointed;  /* The body under the pointer. */
    OptionalId followed; /* The camera must find it even while it is hidden. */

    /* As last marked. */
    Filter filter;
    Cut cut;
    LIST_OF(uint32_t) slots; /* See Snapshot. */
} Selection;

/* Whether these keys may hide anything. */
static inline bool select_hides(const SelectSettings *select)
{
    return select->where[0] != '\0' || select->cut != CUT_NONE;
}

/* Sets the snapshot's `slots` and `shown_count`. */
bool selection_mark(Selection *selection, const SelectSettings *select, const ParticleData *data,
                    Snapshot *snapshot, Error *error);

/* Takes out the hidden spheres, sprites and records, and dims their rows of the legend. Fails when
 * memory is short. */
bool selection_prune(const Selection *selection, Snapshot *snapshot);

void selection_release(Selection *selection);

#endif
