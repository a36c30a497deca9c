/* Which formats work on a terminal, and why. Nothing here writes. */
#ifndef GRAVITTY_APP_LIVE_CHOICE_H
#define GRAVITTY_APP_LIVE_CHOICE_H

#include "output/output.h"
#include "term/capabilities.h"

typedef struct Verdict {
    const OutputType *format; /* NULL past the last. */
    bool works;
    const char *reason; /* A phrase. */
} Verdict;

/* The live formats in turn, best first. */
Verdict choice_verdict(const Capabilities *caps, size_t index);

/* What `auto` stands for; and the best that is text. */
const OutputType *choice_best(const Capabilities *caps);
const OutputType *choice_best_text(const Capabilities *caps);

/* The next that works, going round. */
const OutputType *choice_after(const Capabilities *caps, const OutputType *format);

/* What to show when the user names a format: that one, unless it would surely give no picture.
 * Sets `doubt` to the reason against it, or NULL. */
const OutputType *choice_named(const Capabilities *caps, const OutputType *named,
                               const char **doubt);

#endif
