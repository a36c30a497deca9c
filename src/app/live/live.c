#include "app/live/live.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "app/files/sink.h"
#include "app/live/controls.h"
#include "app/live/inspector.h"
#include "app/live/report.h"
#include "app/live/startup.h"
#include "app/plan.h"
#include "base/clock.h"
#include "base/scalar.h"
#include "output/fb/console.h"
#include "output/fb/device.h"
#include "output/formats.h"
#include "term/tty_guard.h"

enum {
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
    return options->seed_given ? options->seed : (uint64_t)(1e6 * clock_seconds()) % RANDOM_SEEDS;
}

/* Before the probe, only the tty can say. The model is told again with the first picture. */
static float guess_aspect(const Player *player)
{
    const Capabilities *caps = terminal_capabilities(player->terminal);
    return (float)(caps->window.columns * caps->traits.cell_width) /
           (float)(max_int(caps->window.rows - 1, 1) * caps->traits.cell_height);
}

/* Whatever can refuse the input comes before whatever touches a take or the screen. */
static bool begin(Player *player, uint64_t seed, Error *error)
{
    const Options *options = player->options;
    Painter *painter = &player->painter;
    if ((options->format == &fb_format && !fb_device_check(error)) ||
        !(player->terminal = open_terminal(options, error))) {
        return false;
    }
    tty_guard_set_cleanup(fb_console_restore);
    warnings_hold(player->own_scene->warnings, terminal_wake_fd(player->terminal));
    painter->terminal = player->terminal;
    player->viewer.traits = &terminal_capabilities(player->terminal)->traits;
    painter->aspect = painter->window_aspect = player->told_aspect = guess_aspect(player);
    const SimulatorConfig config = {
        .options = options,
        .scene = player->own_scene,
        .model = {.compute = painter->compute,
                  .seed = seed,
                  .aspect = painter->aspect,
                  .live = true,
                  .measured = options->stats_path != NULL},
        .fps = painter->fps,
        .wake_fd = terminal_wake_fd(player->terminal),
    };
    if ((options->stats_path && !(player->stats = stats_open(options->stats_path, error))) ||
        !(painter->renderer = renderer_create(painter->compute, error)) ||
        !(player->simulator = startup_await(&config, player->terminal, error)) ||
        !terminal_acquire(player->terminal, true, error)) {
        return false;
    }
    player_look(player); /* The simulator has been asked for nothing, so it has not failed. */
    player_take_frame(player);
    return true;
}

static bool handle(Player *player, const TerminalEvent *event, Error *error)
{
    switch (event->kind) {
    case EVENT_INPUT:
        controls_handle(player, painter_place(&player->painter, event->input));
        break;
    case EVENT_PROBED:
        painter_choose(&player->painter);
        break;
    case EVENT_SUSPEND:
        controls_let_go(player);
        painter_put_away(&player->painter);
        player->was_playing = false;
        return terminal_suspend(player->terminal, error);
    case EVENT_SIGNAL:
        player->fatal_signal = event->signal == SIGINT ? 0 : event->signal;
        player->quitting = true;
        break;
    case EVENT_GONE:
        return error_runtime(error, "the terminal has gone");
    }
    return true;
}

static void serve_framebuffer(Player *player)
{
    Painter *painter = &player->painter;
    if (painter->fb_screen) {
        painter->layout_stale |= fb_console_serve();
        painter->picture_stale |= player->caption.stale;
    }
    UserInput input;
    while (fb_screen_next_input(painter->fb_screen, painter->layout.pixels, &input)) {
        controls_handle(player, input);
    }
}

static bool catch_up(Player *player, Error *error)
{
    const bool sees = player_look(player);
    TerminalEvent event;
    while (sees && !player->quitting && terminal_next_event(player->terminal, &event)) {
        if (!handle(player, &event, error)) {
            return false;
        }
    }
    SimulatorStatus status;
    if (!simulator_status(player->simulator, &status, error)) {
        return false;
    }
    player->frame_stale |= status.has_frame;
    if (status.has_message) {
        caption_notice(&player->caption, "%s", status.message.message);
    }
    player->painter.layout_stale |= caption_review(&player->caption, clock_seconds());
    serve_framebuffer(player);
    return true;
}

/* Whether -n, --duration or the scene's own duration has had its due. */
static bool is_over(const Player *player)
{
    const Options *options = player->options;
    const Scene *scene = player->own_scene;
    const bool is_drawn = !player->frame_undrawn;
    const bool ended = is_drawn && player->frame->ended;
    if (options->ends_with_scene) {
        const double end = scene->duration > 0.0 ? scene->duration : script_end(&scene->script);
        return player->frame->scene_changes == 0 && player->painter.pictures > 0 &&
               ((is_drawn && player->frame->direction.seconds >= end) || ended);
    }
    if (options->duration > 0.0) {
        return player->played_seconds >= options->duration || ended;
    }
    return options->frames > 0 && (player->painter.pictures >= options->frames || ended);
}

static double next_frame_at(const Player *player)
{
    if (is_over(player) || fb_screen_is_hidden(player->painter.fb_screen)) {
        return INFINITY;
    }
    return max_double(terminal_frame_due(player->terminal), player_draw_due(player));
}

/* A halt fails a run that was to end by itself. A user who quits has seen it, and gets a copy. */
static bool report_halt(const Player *player, Error *error)
{
    const Error *halt = player->frame->halt;
    if (halt && !player->quitting) {
        *error = *halt;
        return false;
    }
    if (halt) {
        warnings_add(player->own_scene->warnings, "%s", halt->message);
    }
    return true;
}

static bool play(Player *player, Error *error)
{
    while (catch_up(player, error)) {
        if (player->quitting || (is_over(player) && terminal_is_ready(player->terminal))) {
            return report_halt(player, error);
        }
        const double now = clock_seconds();
        if (now >= next_frame_at(player) && !player_draw(player, now, error)) {
            return false;
        }
        const bool done = is_over(player) && terminal_is_ready(player->terminal);
        const double expiry =
            min_double(player->caption.notice_until, player->caption.warnings_until);
        const double until = done ? now : min_double(next_frame_at(player), expiry);
        player_look_away(player);
        terminal_wait(player->terminal, fb_screen_wake_fds(player->painter.fb_screen), until);
    }
    return false;
}

static bool end(Player *player, bool played, Error *error)
{
    painter_release(&player->painter);
    if (player->terminal) {
        terminal_release(player->terminal);
    }
    warnings_print_to(player->own_scene->warnings, stderr);
    Error later_error;
    played &= stats_close(player->stats, played ? error : &later_error);
    played = sinks_settle(played, error);
    const bool stopped = !player->simulator || simulator_stop(player->simulator);
    if (player->fatal_signal) {
        raise(player->fatal_signal);
    }
    if (!stopped) { /* Not waiting for a tick that may take minutes. */
        if (!played) {
            fprintf(stderr, "gravitty: %s\n", error->message);
        }
        _Exit(played ? EXIT_SUCCESS : (int)error->kind);
    }
    terminal_close(player->terminal);
    return played;
}

bool live_run(const Options *options, Scene *scene, Compute compute, Error *error)
{
    const uint64_t seed = choose_seed(options);
    Player player = {
        .options = options,
        .own_scene = scene,
        .random = {.state = seed},
        .speed = 1.0,
        .caption = {.bindings = {[1] = viewer_bindings, player_bindings, inspector_bindings},
                    .status_hidden = options->screensaver,
                    .notice_until = INFINITY,
                    .warnings_until = INFINITY},
        .painter = {.options = options,
                    .caption = &player.caption,
                    .pointer = options->screensaver ? NULL : &player.pointer,
                    .compute = compute,
                    .fps = live_fps(options),
                    .use_libsixel = scene->sixel_encoder == SIXEL_ENCODER_LIBSIXEL,
                    .symbols = scene->symbols,
                    .named = options->format},
    };
    return end(&player, begin(&player, seed, error) && play(&player, error), error);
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
