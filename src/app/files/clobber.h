/* Keeps a run from writing over its own files. */
#ifndef GRAVITTY_APP_FILES_CLOBBER_H
#define GRAVITTY_APP_FILES_CLOBBER_H

#include "app/plan.h"

/* Refuses a run that would write over the scene's own files, or write one file twice. */
bool plan_spares_inputs(const Plan *plan, const Options *options, const Scene *scene, Error *error);

/* Refuses `path` if it is one of the scene's files. */
bool path_spares_inputs(const char *path, const Scene *scene, Error *error);

/* Refuses `path` for frames if it is where the statistics go. `stats` may be NULL. */
bool path_spares_stats(const char *path, const char *stats, Error *error);

#endif
