#include "app/live/startup.h"

#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "app/files/staged_file.h"
#include "base/clock.h"
#include "base/scalar.h"
#include "base/system/pipes.h"

/* Seconds for which the screen is left alone, since most refusals of a scene come at once. */
static const double QUIET_SECONDS = 1.0;

typedef struct Startup {
    const SimulatorConfig *config;
    Simulator *simulator;
    Error *error;
    atomic_bool done;
} Startup;

static void *start(void *context)
{
    Startup *startup = context;
    startup->simulator = simulator_start(startup->config, startup->error);
    startup->done = true;
    wakeup_send(startup->config->wake_fd);
    return NULL;
}

/* The model cannot be told to stop, and there is nothing yet to keep. */
static _Noreturn void abandon(Terminal *terminal, int signal, int status)
{
    terminal_close(terminal);
    staged_files_settle(ERROR_RUNTIME, &(Error){0});
    if (signal != 0 && signal != SIGINT) {
        raise(signal);
    }
    _Exit(status);
}

static void handle_events(Terminal *terminal)
{
    Error error;
    TerminalEvent event;
    while (terminal_next_event(terminal, &event)) {
        const bool is_key = event.kind == EVENT_INPUT && event.input.kind == INPUT_KEY;
        const int key = is_key ? (int)event.input.button : 0;
        if (event.kind == EVENT_SIGNAL || key == 'q' || key == 'Q') {
            abandon(terminal, event.signal, EXIT_SUCCESS);
        } else if (event.kind == EVENT_GONE ||
                   (event.kind == EVENT_SUSPEND && !terminal_suspend(terminal, &error))) {
            abandon(terminal, 0, EXIT_FAILURE);
        } else if (event.kind == EVENT_PROBED) {
            terminal_clear(terminal);
        }
    }
}

static void show_waiting(Terminal *terminal, const Scene *scene, double seconds)
{
    const WindowSize window = terminal_capabilities(terminal)->window;
    char text[SETTING_WORD_BYTES + 64];
    snprintf(text, sizeof text, "%s: %s, %.0f s; q quits", scene->name,
             scene->time.warmup > 0 ? "warming up" : "starting", floor(seconds));
    const int left = max_int((window.columns - display_text_width(text)) / 2, 0);
    display_put_text(terminal_display(terminal), 0, window.rows / 2, left, "", STYLE_PLAIN);
    display_put_text(terminal_display(terminal), left, window.rows / 2, window.columns, text,
                     STYLE_ACCENT);
    terminal_send_frame(terminal, &(Buffer){0}, clock_seconds());
}

Simulator *startup_await(const SimulatorConfig *config, Terminal *terminal, Error *error)
{
    Startup startup = {.config = config, .error = error};
    pthread_t thread;
    if (!thread_start(&thread, start, &startup, error)) {
        return NULL;
    }
    const double began = clock_seconds();
    while (!startup.done && clock_seconds() < began + QUIET_SECONDS) {
        terminal_wait(terminal, NULL, began + QUIET_SECONDS);
    }
    Error refusal; /* The caller meets it again. */
    const bool held = !startup.done && terminal_acquire(terminal, true, &refusal);
    while (held && !startup.done) {
        const double seconds = clock_seconds() - began;
        handle_events(terminal);
        if (terminal_is_ready(terminal)) {
            show_waiting(terminal, config->scene, seconds);
        }
        terminal_wait(terminal, NULL, began + floor(seconds) + 1.0);
    }
    pthread_join(thread, NULL);
    return startup.simulator;
}
