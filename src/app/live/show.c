#include "app/live/show.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "base/clock.h"
#include "base/scalar.h"

static const double NOTICE_SECONDS = 3.0;
static const double WARNING_SECONDS = 10.0;
static const double UNSENT_NOTICE_SECONDS = 3600.0;

bool show_is_playing(const Show *show)
{
    return !show->paused && !show->moment->ended && !show->moment->skipping;
}

void show_keep_pace(Show *show)
{
    /* The first frame shows the starting state, however long the terminal takes to be ready. */
    const bool runs = !show->paused && show->pictures > 0;
    simulator_order(show->simulator,
                    (Order){.kind = ORDER_PACE, .speed = runs ? show->speed : 0.0});
    show->caption_stale = true;
}

void show_command(Show *show, Command command)
{
    simulator_order(show->simulator, (Order){.kind = ORDER_COMMAND, .command = command});
}

void show_notice_sent(Show *show, double now)
{
    if (!isinf(show->notice_until)) {
        show->notice_until = min_double(show->notice_until, now + NOTICE_SECONDS);
    }
    if (!isinf(show->warnings_until)) {
        show->warnings_until = min_double(show->warnings_until, now + WARNING_SECONDS);
    }
}

void show_review_messages(Show *show, double now)
{
    if (now >= show->notice_until) {
        show->notice_until = INFINITY;
        show->caption_stale = true;
    }
    if (now >= show->warnings_until) {
        show->warnings_until = INFINITY;
        show->first_warning = show->warning_count;
        show->layout_stale = true;
    }
    while (warnings_at(show->own_scene->warnings, show->warning_count)) {
        show->first_warning += ++show->warning_count - show->first_warning > SHOWN_WARNINGS;
        show->warnings_until = now + UNSENT_NOTICE_SECONDS;
        show->layout_stale = true;
    }
}

void show_notice(Show *show, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(show->notice, sizeof show->notice, format, arguments);
    va_end(arguments);
    show->notice_until = clock_seconds() + UNSENT_NOTICE_SECONDS;
    show->caption_stale = true;
}
