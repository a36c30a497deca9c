/* Gives any model's snapshots what look.title, look.clock, look.plot and look.arrows ask for. It
 * reads those keys afresh at each call. One thread at a time may use it. All zeros is fit to use.
 */
#ifndef GRAVITTY_APP_ANNOTATOR_H
#define GRAVITTY_APP_ANNOTATOR_H

#include "models/model.h"
#include "view/arrows.h"
#include "view/history.h"

typedef struct Annotator {
    History history;
    ForceFinder force_finder;
    bool knows_forces; /* The model has given them, so the finder is not needed. */
    Snapshot scratch;
} Annotator;

/* Refuses a look.plot that is not among this model's columns. */
bool annotator_check(Annotator *annotator, Model *model, const LookSettings *look, Error *error);

/* Call it before the model moves on. */
bool annotator_observe(Annotator *annotator, Model *model, const LookSettings *look, Error *error);

/* The next tick that it must observe, for a recording that would leap. */
uint64_t annotator_next_tick(const Annotator *annotator, const Model *model,
                             const LookSettings *look);

/* In place of model_fill. */
bool annotator_fill(Annotator *annotator, Model *model, const LookSettings *look,
                    SnapshotParts parts, Snapshot *snapshot, Error *error);

void annotator_release(Annotator *annotator);

#endif
