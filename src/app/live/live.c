#include "app/live/live.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>
#include <unistd.h>

#include "app/live/controls.h"
#include "app/live/fb_screen.h"
#include "app/live/frame.h"
#include "app/live/painter.h"
#include "app/live/pointer.h"
#include "app/live/report.h"
#include "app/live/startup.h"
#include "app/sink.h"
#include "base/clock.h"
#include "base/scalar.h"
#include "output/fb/console.h"
#include "output/fb/device.h"
#include "output/formats.h"
#include "term/tty_guard.h"

    enum {
    LIVE_FPS = 30,
    RANDOM_SEEDS = 1000000, /* Short enough to copy from the help. */
};

static int live_fps(const Options *options)
{
    return options->fps > 0 ? options->fps : LIVE_FPS;
}

static Terminal *open_terminal(const Options *options, Error *error)
{
    const TerminalConfig config = {.fps = live_fps(options),
                                   .headless =
                                       options->format == &fb_format && !isatty(STDOUT_FILENO),
                                   .color_given = options->color_given,
                                   .color_depth = options->color_depth};
    return terminal_open(config, error);
}

static uint64_t choose_seed(const Options *options)
{
    uint64_t seed = options->seed;
    if (!options->seed_given && getrandom(&seed, sizeof seed, 0) > 0) {
        seed %= RANDOM_SEEDS;
    }
    return seed;
}

/* Before the probe, only the tty can say. The model is told again with the first picture. */
static float guess_aspect(const Show *show)
{
    const Capabilities *caps = terminal_capabilities(show->terminal);
    return (float)(caps->window.columns * caps->traits.cell_width) /
           (float)(max_int(caps->window.rows - 1, 1) * caps->traits.cell_height);
}

/* Whatever can refuse the input comes before whatever touches a file or the screen. */
static bool begin(Show *show, Error *error)
{
    const Options *options = show->options;
    Painter *painter = &show->painter;
    if ((options->format == &fb_format && !fb_device_check(error)) ||
        !(show->terminal = open_terminal(options, error))) {
        return false;
    }
    tty_guard_set_cleanup(fb_console_restore);
    warnings_hold(show->own_scene->warnings, terminal_wake_fd(show->terminal));
    painter->aspect = painter->told_aspect = guess_aspect(show);
    const SimulatorConfig config = {
        .options = options,
        .model = {.scene = show->own_scene,
                  .compute = show->compute,
                  .seed = show->seed,
                  .aspect = painter->aspect,
                  .live = true,
                  .measured = options->stats_path != NULL},
        .fps = show->fps,
        .wake_fd = terminal_wake_fd(show->terminal),
    };
    if (!(show->simulator = startup_await(&config, show->terminal, error)) ||
        !(painter->renderer = renderer_create(show->compute, error)) ||
        (options->stats_path && !(show->stats = stats_open(options->stats_path, error))) ||
        !terminal_acquire(show->terminal, true, error)) {
        return false;
    }
    frame_take_moment(show);
    return true;
}

static bool handle(Show *show, const TerminalEvent *event, Error *error)
{
    switch (event->kind) {
    case EVENT_INPUT:
        controls_handle(show, &event->input);
        break;
    case EVENT_PROBED:
        painter_choose(show);
        break;
    case EVENT_SUSPEND:
        pointer_let_go(show);
        painter_put_away(&show->painter);
        show->was_playing = false;
        return terminal_suspend(show->terminal, error);
    case EVENT_SIGNAL:
        show->fatal_signal = event->signal == SIGINT ? 0 : event->signal;
        show->quitting = true;
        break;
    case EVENT_GONE:
        return error_runtime(error, "the terminal has gone");
    }
    return true;
}

static bool catch_up(Show *show, Error *error)
{
    TerminalEvent event;
    while (!show->quitting && terminal_next_event(show->terminal, &event)) {
        if (!handle(show, &event, error)) {
            return false;
        }
    }
    News news;
    if (!simulator_news(show->simulator, &news, error)) {
        return false;
    }
    show->moment_stale = news.has_moment;
    if (news.has_message) {
        show_notice(show, "%s", news.message.message);
    }
    show_review_messages(show, clock_seconds());
    fb_screen_serve(show->painter.fb_screen, show);
    return true;
}

/* Whether -n or --duration has had its due. */
static bool is_over(const Show *show)
{
    const Options *options = show->options;
    if (options->duration > 0.0) {
        return show->played_seconds >= options->duration || show->moment->ended;
    }
    return options->frames > 0 && (show->pictures >= options->frames || show->moment->ended);
}

static double next_frame_at(const Show *show)
{
    const bool stale =
        show->moment_stale || show->layout_stale || show->picture_stale || show->caption_stale;
    if (is_over(show) || fb_screen_is_hidden(show->painter.fb_screen)) {
        return INFINITY;
    }
    return max_double(terminal_frame_due(show->terminal), stale ? 0.0 : painter_polish_due(show));
}

/* A halt fails a run that was to end by itself. The user who quits has seen it, and keeps a copy.
 */
static bool report_halt(const Show *show, Error *error)
{
    const Error *halt = show->moment->halt;
    if (halt && !show->quitting) {
        *error = *halt;
        return false;
    }
    if (halt) {
        warnings_add(show->own_scene->warnings, "%s", halt->message);
    }
    return true;
}

static bool play(Show *show, Error *error)
{
    while (catch_up(show, error)) {
        if (show->quitting || (is_over(show) && terminal_is_ready(show->terminal))) {
            return report_halt(show, error);
        }
        const double now = clock_seconds();
        if (now >= next_frame_at(show) && !frame_play(show, now, error)) {
            return false;
        }
        const bool done = is_over(show) && terminal_is_ready(show->terminal);
        terminal_wait(show->terminal, fb_screen_wake_fd(show->painter.fb_screen),
                      done ? now
                           : min_double(next_frame_at(show),
                                        min_double(show->notice_until, show->warnings_until)));
    }
    return false;
}

static bool end(Show *show, bool played, Error *error)
{
    painter_release(&show->painter);
    if (show->terminal) {
        terminal_release(show->terminal);
    }
    warnings_print_to(show->own_scene->warnings, stderr);
    Error later_error;
    played &= stats_close(show->stats, played ? error : &later_error);
    played = sinks_settle(played, error);
    const bool stopped = !show->simulator || simulator_stop(show->simulator);
    if (show->fatal_signal) {
        raise(show->fatal_signal);
    }
    if (!stopped) { /* Not waiting for a tick that may take minutes. */
        if (!played) {
            fprintf(stderr, "gravitty: %s\n", error->message);
        }
        _Exit(played ? EXIT_SUCCESS : (int)error->kind);
    }
    terminal_close(show->terminal);
    return played;
}

bool live_run(const Options *options, const Scene *scene, Compute compute, Error *error)
{
    const uint64_t seed = choose_seed(options);
    Show show = {
        .options = options,
        .own_scene = scene,
        .compute = compute,
        .fps = live_fps(options),
        .seed = seed,
        .random = {.state = seed},
        .painter = {.named = options->format},
        .speed = 1.0,
        .status_hidden = options->screensaver,
        .notice_until = INFINITY,
        .warnings_until = INFINITY,
    };
    return end(&show, begin(&show, error) && play(&show, error), error);
}

bool live_probe(const Options *options, Buffer *report, Error *error)
{
    Terminal *terminal = open_terminal(options, error);
    const bool probed = terminal && terminal_probe(terminal, error);
    if (probed) {
        report_write(terminal_capabilities(terminal), terminal_pacer(terminal), report);
    }
    terminal_close(terminal);
    return probed;
}
