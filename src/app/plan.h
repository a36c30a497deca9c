/* What the options mean here: live or batch, and for a batch run every default filled in.
 * Nothing is opened or changed. */
#ifndef GRAVITTY_APP_PLAN_H
#define GRAVITTY_APP_PLAN_H

#include "app/options.h"
#include "app/sequence.h"

#define STANDARD_OUTPUT "/dev/stdout"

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

#endif
