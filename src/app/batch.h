/* The show into a file or a pipe: every frame, as fast as it can be made. */
#ifndef GRAVITTY_APP_BATCH_H
#define GRAVITTY_APP_BATCH_H

#include "app/plan.h"

/* Ends the process, with status 0, if the pipe closes. SIGPIPE must be ignored. */
bool batch_run(const Options *options, const Plan *plan, Scene *scene, Compute compute,
               Error *error);

#endif
