/* Keeps an eye on the energy of a run that should keep it. */
#ifndef GRAVITTY_MODELS_GRAVITY_WATCH_H
#define GRAVITTY_MODELS_GRAVITY_WATCH_H

#include "models/gravity/stepper.h"
#include "physics/drift.h"

typedef struct Watch {
    double drift; /* As last measured. */
    double error; /* The same in the frame of the centre of mass, and less what merges took. */
    double earlier_error;
    Baseline internal; /* Of the energy in that frame, since there were `massive` bodies. */
    size_t massive;
    bool warned;
} Watch;

bool watch_is_off(const Watch *watch);

/* Whether the drift is of interest: for a table, or where it should be 0. */
bool watch_applies(const World *world);

/* Measures the drift if it is due after this many ticks, or has no baseline. At 1%, a step that the
 * user fixed gets a warning, and an adaptive one fails. */
bool watch_energy(Watch *watch, const Stepper *stepper, Baseline *baseline, uint64_t ticks,
                  Error *error);

/* The same for an energy that is at hand, but it never fails, so that it may be used in a fill. */
void watch_note(Watch *watch, const Stepper *stepper, Baseline *baseline, double energy);

#endif
