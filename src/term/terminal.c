#include "term/terminal.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/scalar.h"
#include "term/environment.h"
#include "term/kitty.h"
#include "term/link.h"
#include "term/modes.h"
#include "term/tmux.h"
#include "term/tty.h"
#include "term/tty_guard.h"

/* Where ncurses believes the cursor and the pen to be. */
#define PARK_CURSOR "\033[m\033[H"

#define BEGIN_FRAME "\033[?2026h"
#define END_FRAME "\033[?2026l"

/* A frame that was cut short may have turned it off. */
#define WRAP_LINES "\033[?7h"

/* Seconds before the show starts without the answers, and before --probe, which cannot take them
 * late, gives up. */
static const double SHOW_TIMEOUT = 0.5;
static const double REPORT_TIMEOUT = 2.0;
static const double PRINT_TIMEOUT = 120.0; /* For a large picture on a slow link. */

/* A wait shorter than this found its bytes already there: they came while we were drawing. */
static const double NO_SLEEP = 0.0005;

/* Seconds between questions to tmux, while frames are being sent. It tells a pane nothing of
 * clients that come and go. */
static const double TMUX_PERIOD = 0.5;

/* When a pane shrinks, tmux draws its old sixel image over the neighbours, and leaves it there. It
 * is told to redraw once a frame at the new size has replaced that image. */
typedef enum Refresh {
    REFRESH_NONE,
    REFRESH_AFTER_FRAME,
    REFRESH_ONCE_WRITTEN,
} Refresh;

struct Terminal {
    TerminalConfig config;
    Environment environment;
    Tty tty;
    Wakeup wakeup;
    bool held;
    Display *display;
    bool cleared; /* Since the last frame. */
    Link link;
    Modes modes;
    Tmux tmux;
    double tmux_asked_at;
    Refresh refresh;

    Answers answers;
    Capabilities caps;
    int open_rounds; /* Of questions. */
    bool asked_warily;
    bool asked_palette;
    bool followed_up;
    bool awaits_tmux;
    double probe_deadline; /* INFINITY when nothing is awaited. */

    Splitter splitter;
    double listened_at;
    double unheard_since; /* `unread` came between these two. */
    char unread[1024];
    size_t unread_begin;
    size_t unread_end;
};

static Capabilities detect(const Terminal *terminal)
{
    Capabilities caps = capabilities_detect(&terminal->environment, &terminal->answers,
                                            &terminal->tmux.status, tty_size(&terminal->tty));
    if (terminal->config.color_given) {
        caps.traits.color_depth = terminal->config.color_depth;
        caps.color_reason = "from --color";
    }
    return caps;
}

Terminal *terminal_open(TerminalConfig config, Error *error)
{
    Terminal *terminal = calloc(1, sizeof *terminal);
    if (!terminal) {
        error_no_memory(error);
        return NULL;
    }
    terminal->tty.device = -1;
    if (!config.headless && !tty_open(&terminal->tty, error)) {
        free(terminal);
        return NULL;
    }
    terminal->config = config;
    terminal->link.pacer.interval = 1.0 / config.fps;
    terminal->environment = (Environment){.term = "", .entry = "vt100", .colorterm = ""};
    if ((!wakeup_open(&terminal->wakeup) && !error_runtime(error, "pipe: %s", strerror(errno))) ||
        (!config.headless &&
         !environment_read(&terminal->environment, terminal->tty.device, error))) {
        terminal_close(terminal);
        return NULL;
    }
    tmux_open(&terminal->tmux, terminal->tty.device);
    terminal->caps = detect(terminal);
    terminal->probe_deadline = INFINITY;
    return terminal;
}

void terminal_release(Terminal *terminal)
{
    tty_drop_queue(&terminal->tty);
    tty_guard_release();
    terminal->held = false;
}

void terminal_close(Terminal *terminal)
{
    if (terminal) {
        terminal_release(terminal);
        tmux_restore(&terminal->tmux);
        display_close(terminal->display);
        wakeup_close(&terminal->wakeup);
        tty_close(&terminal->tty);
        free(terminal);
    }
}

static void queue(Terminal *terminal, const Buffer *bytes)
{
    buffer_append(&terminal->tty.queue, bytes->bytes, bytes->length);
}

static void update_restore_sequence(const Terminal *terminal)
{
    Buffer bytes = {0};
    const bool placeholders = terminal->caps.traits.kitty_placeholders;
    /* In a string for tmux, an escape that was cut off swallows the guard's own terminator. */
    buffer_append_text(&bytes, placeholders ? "\033\\" : "");
    modes_restore(&terminal->modes, &bytes);
    if (terminal->display) {
        if (terminal->answers.kitty || placeholders) {
            kitty_delete_images(placeholders, &bytes);
        }
        /* A frame may have been cut short. kitty complains of an end with no beginning. */
        buffer_append_text(&bytes, BEGIN_FRAME END_FRAME WRAP_LINES);
        const Buffer *leave_screen = display_restore_sequence(terminal->display);
        buffer_append(&bytes, leave_screen->bytes, leave_screen->length);
    }
    tty_guard_set_restore_sequence(&bytes, terminal->answers.attributes);
    buffer_release(&bytes);
}

/* Ends a round of questions. */
static void ask(Terminal *terminal, const char *questions)
{
    buffer_printf(&terminal->tty.queue, "%s" ASK_ATTRIBUTES, questions);
    terminal->open_rounds++;
    const double timeout = terminal->display ? SHOW_TIMEOUT : REPORT_TIMEOUT;
    terminal->probe_deadline = terminal->config.headless ? 0.0 : clock_seconds() + timeout;
}

static void ask_tmux(Terminal *terminal)
{
    terminal->tmux_asked_at = clock_seconds();
    tmux_ask(&terminal->tmux);
}

/* The console prints what it does not know. A multiplexer takes the question about kitty's graphics
 * for a title; and GNU screen passes on the one about the background, whose reply then goes to any
 * window. So where the environment suggests a multiplexer, those wait until it gives its name. */
static void ask_everything(Terminal *terminal)
{
    const bool is_console = strcmp(terminal->environment.term, "linux") == 0;
    link_ping(&terminal->link, clock_seconds(), &terminal->tty.queue);
    terminal->asked_warily = terminal->caps.multiplexed;
    if (!terminal->asked_warily && !is_console) {
        buffer_append_text(&terminal->tty.queue, ASK_KITTY ASK_BACKGROUND);
    }
    ask(terminal, is_console ? "" : ASK_VERSION ASK_REGISTERS ASK_LARGEST_IMAGE ASK_SIZES);
    ask_tmux(terminal);
    terminal->awaits_tmux = tmux_answer_fd(&terminal->tmux) >= 0;
}

bool terminal_acquire(Terminal *terminal, bool with_screen, Error *error)
{
    if (terminal->held) {
        terminal->probe_deadline = min_double(terminal->probe_deadline, clock_seconds());
        return true;
    }
    if (!tty_guard_acquire(terminal->tty.device, terminal->wakeup.wake_fd, with_screen, error)) {
        return false;
    }
    terminal->held = true;
    if (with_screen && !terminal->display) {
        const ColorDepth depth = terminal->caps.traits.color_depth;
        terminal->display = display_open(environment_entry_for(&terminal->environment, depth),
                                         depth != COLOR_DEPTH_NONE, error);
        if (!terminal->display) {
            return false;
        }
    }
    const Pacer *pacer = &terminal->link.pacer;
    terminal->link = (Link){.pacer = {.interval = pacer->interval, .total = pacer->total}};
    terminal->answers = (Answers){0};
    terminal->splitter = (Splitter){0};
    terminal->modes = (Modes){0};
    terminal->open_rounds = 0;
    terminal->followed_up = terminal->asked_palette = false;
    update_restore_sequence(terminal);

    /* The screen comes first, to hide whatever a terminal makes of a question it does not know. */
    if (with_screen) {
        queue(terminal, display_init_sequence(terminal->display));
    }
    ask_everything(terminal);
    tty_write(&terminal->tty);
    return true;
}

bool terminal_suspend(Terminal *terminal, Error *error)
{
    terminal_release(terminal);
    tmux_restore(&terminal->tmux);
    raise(SIGTSTP);
    return terminal_acquire(terminal, terminal->display != NULL, error);
}

/* Waits for the end of a round of questions, and gives the terminal back. */
static bool finish_round(Terminal *terminal, Error *error)
{
    TerminalEvent event;
    while (!terminal_next_event(terminal, &event)) {
        terminal_wait(terminal, NULL, INFINITY);
    }
    terminal_release(terminal);
    if (event.kind == EVENT_SIGNAL) {
        raise(event.signal);
    }
    return event.kind == EVENT_PROBED || error_runtime(error, "the terminal did not finish");
}

bool terminal_probe(Terminal *terminal, Error *error)
{
    return terminal_acquire(terminal, false, error) && finish_round(terminal, error);
}

bool terminal_print(Terminal *terminal, const Buffer *picture, Error *error)
{
    if (!tty_guard_acquire(terminal->tty.device, terminal->wakeup.wake_fd, false, error)) {
        return false;
    }
    terminal->held = true;
    update_restore_sequence(terminal);
    modes_repeat(&terminal->modes, &terminal->tty.queue);
    queue(terminal, picture);
    terminal->splitter = (Splitter){0};
    terminal->open_rounds = 0;
    ask(terminal, "");
    terminal->probe_deadline += PRINT_TIMEOUT;
    return finish_round(terminal, error) &&
           (!terminal_lost_output(terminal) || error_no_memory(error));
}

const Capabilities *terminal_capabilities(const Terminal *terminal)
{
    return &terminal->caps;
}

Display *terminal_display(Terminal *terminal)
{
    return terminal->display;
}

int terminal_wake_fd(const Terminal *terminal)
{
    return terminal->wakeup.wake_fd;
}

void terminal_wait(Terminal *terminal, const int others[2], double deadline)
{
    Tty *tty = &terminal->tty;
    if (terminal->refresh == REFRESH_ONCE_WRITTEN && tty->queue.length == 0) {
        terminal->refresh = REFRESH_NONE;
        tmux_refresh(&terminal->tmux);
    }
    deadline = min_double(deadline, terminal->probe_deadline);
    deadline = min_double(deadline, splitter_deadline(&terminal->splitter));
    const double entered = clock_seconds();
    Tty none = {.device = -1};
    const int watched[] = {tmux_answer_fd(&terminal->tmux), others ? others[0] : -1,
                           others ? others[1] : -1};
    tty_wait(terminal->held ? tty : &none, &terminal->wakeup, watched, deadline);
    const double woken = clock_seconds();
    if (!terminal->held) { /* What is typed is not ours yet. */
        return;
    }
    terminal->unheard_since = woken - entered < NO_SLEEP ? terminal->listened_at : woken;
    terminal->listened_at = woken;
    tty_write(tty);
    if (terminal->unread_begin == terminal->unread_end) {
        terminal->unread_begin = 0;
        terminal->unread_end = tty_read(tty, terminal->unread, sizeof terminal->unread);
    }
}

static void choose_pacing(Terminal *terminal)
{
    const Capabilities *caps = &terminal->caps;
    const bool relayed = terminal->environment.multiplexed && caps->multiplexed;
    const bool hidden = caps->clients.count > 0 && !terminal->tmux.status.visible;
    link_choose(&terminal->link, caps, relayed, hidden, clock_seconds());
}

/* Questions that are safe only once the first answers are in. */
static void follow_up(Terminal *terminal, const Capabilities *caps)
{
    static const uint8_t BLACK[3] = {0};
    Buffer *queued = &terminal->tty.queue;
    char name[KITTY_NAME_BYTES];
    terminal->followed_up = true;
    if (terminal->asked_warily && caps->answers.version[0]) {
        buffer_printf(queued, "%s" ASK_BACKGROUND, caps->multiplexed ? "" : ASK_KITTY);
    }
    buffer_append_text(queued, caps->traits.sixel && !caps->multiplexed ? ASK_SIXEL_MODE : "");
    if (caps->answers.kitty && !caps->remote && kitty_share(BLACK, sizeof BLACK, name)) {
        kitty_command(KITTY_SHARED_QUERY, (const uint8_t *)name, strlen(name), queued);
    }
}

/* Only of a terminal that has told its background: tmux would wait for one that keeps silent. */
static void ask_palette(Terminal *terminal)
{
    if (terminal->config.wants_palette && !terminal->asked_palette &&
        terminal->answers.has_background) {
        terminal->asked_palette = true;
        for (int entry = CORNER_RED; entry <= CORNER_CYAN; entry++) {
            buffer_printf(&terminal->tty.queue, ASK_PALETTE, entry);
        }
    }
}

void terminal_want_palette(Terminal *terminal)
{
    const bool asks = !terminal->config.wants_palette && terminal->answers.has_background;
    terminal->config.wants_palette = true;
    if (asks) {
        ask_palette(terminal);
        ask(terminal, "");
    }
}

/* What the answers so far call for makes another round. */
static void end_round(Terminal *terminal)
{
    const Capabilities caps = detect(terminal);
    const size_t queued = terminal->tty.queue.length;
    terminal->open_rounds = max_int(terminal->open_rounds - 1, 0);
    if (!terminal->followed_up) {
        follow_up(terminal, &caps);
    }
    ask_palette(terminal);
    modes_change(&terminal->modes, &caps, terminal->display != NULL, &terminal->tty.queue);
    if (terminal->tty.queue.length > queued) {
        ask(terminal, "");
    }
    update_restore_sequence(terminal);
    if (terminal->open_rounds == 0 && !terminal->awaits_tmux) {
        terminal->probe_deadline = 0.0;
    }
}

static bool have_same_terminals(const TmuxClients *one, const TmuxClients *other)
{
    return one->pid_sum == other->pid_sum && strcmp(one->name, other->name) == 0 &&
           one->sixel == other->sixel && one->true_color == other->true_color;
}

static void hear_tmux(Terminal *terminal)
{
    const TmuxStatus *status = &terminal->tmux.status;
    if (!have_same_terminals(&status->clients, &terminal->caps.clients)) {
        terminal->link.outer = (Ping){0};
        terminal->asked_palette = false;
        ask(terminal, ASK_BACKGROUND ASK_SIZES);
    } else if (terminal->awaits_tmux && terminal->open_rounds == 0) {
        terminal->probe_deadline = 0.0;
    } else if (detect(terminal).traits.kitty != terminal->caps.traits.kitty) {
        ask(terminal, "");
    }
    terminal->awaits_tmux = false;
    choose_pacing(terminal);
}

/* Until the outer terminal answers or some seconds pass, tmux holds back all other replies. So it
 * is asked only where that matters, and only if it has told tmux its background. */
static void end_probe(Terminal *terminal)
{
    const Capabilities *caps = &terminal->caps;
    terminal->caps = detect(terminal);
    terminal->probe_deadline = INFINITY;
    if (terminal->display && caps->clients.count > 0 && terminal->link.outer.asked_at == 0.0 &&
        caps->answers.has_background &&
        (caps->remote || caps->traits.sixel || caps->traits.kitty)) {
        link_ping_outer(&terminal->link, clock_seconds(), &terminal->tty.queue);
    }
    choose_pacing(terminal);
    update_restore_sequence(terminal);
}

/* Returns true when the sequence is the user's. */
static bool interpret(Terminal *terminal, const Sequence *sequence, UserInput *input)
{
    const TerminalTraits *traits = &terminal->caps.traits;
    const PixelSize mouse_units = terminal->answers.pixel_mouse
                                      ? (PixelSize){traits->cell_width, traits->cell_height}
                                      : (PixelSize){1, 1};
    const Reply reply = answers_read(&terminal->answers, sequence->bytes);
    switch (reply) {
    case REPLY_NONE:
        return terminal->display &&
               input_decode(display_decoder(terminal->display), sequence, mouse_units, input);
    case REPLY_STATUS:
    case REPLY_PALETTE:
        if (link_hear(&terminal->link, reply, terminal->unheard_since, terminal->listened_at,
                      &terminal->tty.queue)) {
            choose_pacing(terminal);
        }
        tty_write(&terminal->tty);
        break;
    case REPLY_ATTRIBUTES:
        end_round(terminal);
        break;
    case REPLY_FACT:
        break;
    }
    return false;
}

static bool next_input(Terminal *terminal, double now, UserInput *input)
{
    Sequence sequence;
    while (terminal->unread_begin < terminal->unread_end) {
        const char byte = terminal->unread[terminal->unread_begin++];
        if (splitter_feed(&terminal->splitter, byte, now, &sequence) &&
            interpret(terminal, &sequence, input)) {
            return true;
        }
    }
    return splitter_expire(&terminal->splitter, now, &sequence) &&
           interpret(terminal, &sequence, input);
}

bool terminal_next_event(Terminal *terminal, TerminalEvent *event)
{
    const double now = clock_seconds();
    const PendingSignals signals = tty_guard_signals();
    *event = (TerminalEvent){.kind = EVENT_INPUT, .signal = signals.ending};
    const bool draws_pixels = terminal->answers.sixel || terminal->answers.kitty;
    if (signals.resized) {
        const bool sixel_in_tmux = terminal->caps.clients.count > 0 && terminal->caps.traits.sixel;
        terminal->refresh = sixel_in_tmux ? REFRESH_AFTER_FRAME : REFRESH_NONE;
        ask_tmux(terminal);
    }
    if (tmux_collect(&terminal->tmux)) {
        hear_tmux(terminal);
    }
    if (signals.resized && draws_pixels) {
        ask(terminal, ASK_SIZES); /* The font may have changed. */
    } else if (signals.resized && isinf(terminal->probe_deadline)) {
        terminal->probe_deadline = now;
    }

    if (signals.ending) {
        event->kind = EVENT_SIGNAL;
    } else if (terminal->tty.gone) {
        event->kind = EVENT_GONE;
    } else if (signals.suspend) {
        event->kind = EVENT_SUSPEND;
    } else if (!next_input(terminal, now, &event->input)) {
        if (clock_seconds() < terminal->probe_deadline) {
            return false;
        }
        end_probe(terminal);
        event->kind = EVENT_PROBED;
    }
    return true;
}

bool terminal_is_ready(const Terminal *terminal)
{
    return terminal->tty.queue.length == 0 && isinf(terminal->probe_deadline);
}

double terminal_frame_due(const Terminal *terminal)
{
    return terminal_is_ready(terminal) ? pacer_due(&terminal->link.pacer) : INFINITY;
}

const Pacer *terminal_pacer(const Terminal *terminal)
{
    return &terminal->link.pacer;
}

void terminal_clear(Terminal *terminal)
{
    const WindowSize window = terminal->caps.window;
    display_reset(terminal->display, window.columns, window.rows);
    terminal->cleared = true;
}

/* Queues what is to be seen. The text goes first, as it may begin by clearing the screen. */
static void queue_contents(Terminal *terminal, const Buffer *picture)
{
    Buffer *queued = &terminal->tty.queue;
    if (terminal->cleared && terminal->caps.traits.kitty) {
        kitty_delete_images(terminal->caps.traits.kitty_placeholders, queued);
    }
    terminal->cleared = false;
    display_flush(terminal->display, queued);
    if (picture->length > 0) {
        queue(terminal, picture);
        buffer_append_text(queued, PARK_CURSOR);
    }
}

bool terminal_lost_output(const Terminal *terminal)
{
    return terminal->tty.queue.failed;
}

size_t terminal_send_frame(Terminal *terminal, const Buffer *picture, double begun_at)
{
    Buffer *queued = &terminal->tty.queue;
    Pacer *pacer = &terminal->link.pacer;
    const bool synchronizes = terminal->caps.synchronizes;
    const double now = clock_seconds();
    pacer_frame_made(pacer, begun_at, now);

    if (now >= terminal->tmux_asked_at + TMUX_PERIOD) {
        ask_tmux(terminal);
    }
    buffer_append_text(queued, synchronizes ? BEGIN_FRAME : "");
    const size_t preamble = queued->length;
    queue_contents(terminal, picture);
    if (queued->length == preamble) {
        tty_drop_queue(&terminal->tty);
        return 0;
    }
    buffer_append_text(queued, synchronizes ? END_FRAME : "");
    link_request_acknowledgement(&terminal->link, queued);
    if (terminal->refresh == REFRESH_AFTER_FRAME) {
        terminal->refresh = REFRESH_ONCE_WRITTEN;
    }
    const size_t size = queued->length;
    pacer_sent(pacer, size, now);
    tty_write(&terminal->tty);
    return size;
}
