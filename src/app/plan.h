/* What the options mean here: live or batch, and for a batch run every default filled in.
 * Nothing is opened or changed. */
#ifndef GRAVITTY_APP_PLAN_H
#define GRAVITTY_APP_PLAN_H

#include "app/options.h"
#include "app/sequence.h"

typedef struct Plan {
    bool live; /* Then the live loop reads the options itself, and the rest is unset. */

    const OutputType *format;
    const char *path; /* NULL for standard output. */
    NumberedName sequence;
    Area area;
    TerminalTraits traits;
    int fps;
    uint64_t frames;     /* 0: endless. */
    bool length_assumed; /* A file has to end somewhere, and the user has not said where. */
} Plan;

bool plan_make(Plan *plan, const Options *options, Error *error);

/* Refuses a run that would write over the scene's own files, or write one file twice. */
bool plan_spares_inputs(const Plan *plan, const Options *options, const Scene *scene, Error *error);

/* Refuses `path` if it is one of the scene's files. */
bool path_spares_inputs(const char *path, const Scene *scene, Error *error);

#endif
