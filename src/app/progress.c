#include "app/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "base/clock.h"

static const double quiet_seconds = 1.0; /* A short run says nothing. */
static const double update_seconds = 0.25;

Progress progress_begin(bool frames_on_standard_output)
{
    const bool shares_screen = frames_on_standard_output && isatty(STDOUT_FILENO);
    return (Progress){.wanted = isatty(STDERR_FILENO) && !shares_screen,
                      .next_update = clock_seconds() + quiet_seconds};
}

void progress_update(Progress *progress, const char *stage, uint64_t done, uint64_t total)
{
    if (!progress->wanted) {
        return;
    }
    const double now = clock_seconds();
    if (stage != progress->stage) {
        progress->stage = stage;
        progress->stage_start = now;
    }
    if (now < progress->next_update || done == 0) {
        return;
    }
    progress->next_update = now + update_seconds;
    progress->on_screen = true;
    if (total == 0) {
        fprintf(stderr, "\rgravitty: %s %" PRIu64 "\033[K\r", stage, done);
        return;
    }
    const double left = (now - progress->stage_start) * (double)(total - done) / (double)done;
    fprintf(stderr, "\rgravitty: %s %" PRIu64 " of %" PRIu64 ", %.0f s left\033[K\r", stage, done,
            total, left);
}

void progress_note(const Progress *progress, const char *note)
{
    if (progress->on_screen) {
        fprintf(stderr, "\rgravitty: %s\033[K\r", note);
    }
}

void progress_end(Progress *progress)
{
    if (progress->on_screen) {
        fputs("\033[K", stderr);
        progress->on_screen = false;
    }
}
