/* What the user does to look inside a run, as changes to its select keys. Each is relative to the
 * keys as they are when it is applied, so none is lost however fast they come. */
#ifndef GRAVITTY_APP_INSPECTION_H
#define GRAVITTY_APP_INSPECTION_H

#include "app/driver.h"

typedef enum InspectionKind {
    INSPECT_NEXT_CUT,
    INSPECT_SWEEP,   /* Deeper by `amount` of the way through. */
    INSPECT_THICKEN, /* By the factor `amount`. */
    INSPECT_TOGGLE_CATEGORY,
    INSPECT_POINT,
    INSPECT_TOGGLE_PICK,
    INSPECT_CLEAR,
    INSPECT_NEXT_COLORMAP,
} InspectionKind;

typedef struct Inspection {
    InspectionKind kind;
    double amount;
    bool is_flat; /* The scene is, so it has no depth to cut. */
    OptionalId body;
    LegendCategory category; /* Its name, if it has one, stands for the copy in `name`. */
    char name[SETTING_WORD_BYTES];
} Inspection;

/* `notice` gets a message for the user, or an empty one. */
bool inspection_apply(Driver *driver, const Inspection *inspection, Error *notice, Error *error);

#endif
