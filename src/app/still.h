/* One frame on a terminal is left above the prompt, in the best format that the terminal has. */
#ifndef GRAVITTY_APP_STILL_H
#define GRAVITTY_APP_STILL_H

#include "app/plan.h"

/* For a plan that is `still`: probes the terminal, and fits the format, traits and area to it.
 * A terminal that cannot be asked, or does not answer, leaves the plan as it was; otherwise the
 * caller closes plan->terminal. False if the user interrupts. */
bool still_fit_plan(Plan *plan, const Options *options, const Scene *scene, Error *error);

#endif
