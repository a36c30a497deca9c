/* Which formats work on a terminal, and why. Nothing here writes. */
#ifndef GRAVITTY_APP_LIVE_CHOICE_H
#define GRAVITTY_APP_LIVE_CHOICE_H

#include "output/output.h"
#include "term/survey.h"

typedef struct Verdict {
    const OutputType *format; /* NULL past the last. */
    bool works;
    const char *reason; /* A phrase. */
} Verdict;

/* The live formats in turn, best first. */
Verdict choice_verdict(const Survey *survey, size_t index);

/* What `auto` stands for; and the best that is text. */
const OutputType *choice_best(const Survey *survey);
const OutputType *choice_best_text(const Survey *survey);

/* The next that works, going round. */
const OutputType *choice_after(const Survey *survey, const OutputType *format);

/* What to show when the user names a format: that one, unless it would surely give no picture.
 * Sets `doubt` to the reason against it, or NULL. */
const OutputType *choice_named(const Survey *survey, const OutputType *named, const char **doubt);

#endif
