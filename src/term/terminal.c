#include "term/terminal.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/scalar.h"
#include "term/environment.h"
#include "term/tty.h"
#include "term/tty_guard.h"

/* Where ncurses believes the cursor and the pen to be. */
#define PARK_CURSOR "\033[m\033[H"

#define BEGIN_FRAME "\033[?2026h"
#define END_FRAME "\033[?2026l"
#define DELETE_KITTY_IMAGES "\033_Ga=d,d=A,q=2\033\\"

/* A frame that was cut short may have turned it off. */
#define WRAP_LINES "\033[?7h"

/* Seconds before the show starts without the answers, and before --probe, which cannot take them
 * late, gives up. */
static const double SHOW_TIMEOUT = 0.5;
static const double REPORT_TIMEOUT = 2.0;

/* A wait shorter than this found its bytes already there: they came while we were drawing. */
static const double NO_SLEEP = 0.0005;

enum {
    WANTED_REGISTERS = 256
};

struct Terminal {
    TerminalConfig config;
    Environment environment;
    Tty tty;
    int wake_fd;
    Display *display;
    bool cleared; /* Since the last frame. */
    Pacer pacer;

    Answers answers;
    Capabilities caps;
    int found_registers; /* Once we have asked for more. */
    int open_rounds;     /* Of questions. */
    double asked_at;
    double probe_deadline; /* INFINITY when nothing is awaited. */

    Splitter splitter;
    double listened_at;
    double unheard_since; /* `unread` came between these two. */
    char unread[1024];
    size_t unread_begin;
    size_t unread_end;
};

static void update_capabilities(Terminal *terminal)
{
    Capabilities *caps = &terminal->caps;
    *caps =
        capabilities_detect(&terminal->environment, &terminal->answers, tty_size(&terminal->tty));
    if (terminal->config.color_given) {
        caps->traits.color_depth = terminal->config.color_depth;
        caps->color_reason = "from --color";
    }
    terminal->probe_deadline = INFINITY;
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
    terminal->pacer = (Pacer){.interval = 1.0 / config.fps};
    terminal->wake_fd = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    terminal->environment = (Environment){.term = "", .entry = "vt100", .colorterm = ""};
    if ((terminal->wake_fd < 0 && !error_runtime(error, "eventfd: %s", strerror(errno))) ||
        (!config.headless &&
         !environment_read(&terminal->environment, terminal->tty.device, error))) {
        terminal_close(terminal);
        return NULL;
    }
    update_capabilities(terminal);
    return terminal;
}

void terminal_release(Terminal *terminal)
{
    tty_drop_queue(&terminal->tty);
    tty_guard_release();
}

void terminal_close(Terminal *terminal)
{
    if (terminal) {
        terminal_release(terminal);
        display_close(terminal->display);
        close(terminal->wake_fd);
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
    Buffer restore_sequence = {0};
    if (terminal->found_registers > 0) {
        buffer_printf(&restore_sequence, SET_REGISTERS, terminal->found_registers);
    }
    if (terminal->answers.kitty) {
        buffer_append_text(&restore_sequence, DELETE_KITTY_IMAGES);
    }
    if (terminal->display) {
        buffer_append_text(&restore_sequence, END_FRAME WRAP_LINES);
        const Buffer *leave_screen = display_restore_sequence(terminal->display);
        buffer_append(&restore_sequence, leave_screen->bytes, leave_screen->length);
    }
    tty_guard_set_restore_sequence(&restore_sequence, terminal->answers.attributes);
    buffer_release(&restore_sequence);
}

static void ask(Terminal *terminal, const char *questions)
{
    buffer_printf(&terminal->tty.queue, "%s" ASK_ATTRIBUTES, questions);
    terminal->open_rounds++;
    const double timeout = terminal->display ? SHOW_TIMEOUT : REPORT_TIMEOUT;
    terminal->probe_deadline = terminal->config.headless ? 0.0 : clock_seconds() + timeout;
}

/* A multiplexer takes the question about kitty's graphics for a title, and the console prints it.
 */
static void ask_everything(Terminal *terminal)
{
    const Capabilities *caps = &terminal->caps;
    const bool is_console = strcmp(terminal->environment.term, "linux") == 0;
    terminal->asked_at = clock_seconds();
    buffer_append_text(&terminal->tty.queue, ASK_STATUS);
    if (!caps->multiplexed && !is_console) {
        buffer_append_text(&terminal->tty.queue, ASK_KITTY);
    }
    ask(terminal,
        is_console ? "" : ASK_VERSION ASK_BACKGROUND ASK_REGISTERS ASK_LARGEST_IMAGE ASK_SIZES);
}

bool terminal_acquire(Terminal *terminal, bool with_screen, Error *error)
{
    if (!tty_guard_acquire(terminal->tty.device, terminal->wake_fd, error)) {
        return false;
    }
    if (with_screen && !terminal->display) {
        const ColorDepth depth = terminal->caps.traits.color_depth;
        terminal->display = display_open(environment_entry_for(&terminal->environment, depth),
                                         depth != COLOR_DEPTH_NONE, error);
        if (!terminal->display) {
            return false;
        }
    }
    terminal->answers = (Answers){0};
    terminal->splitter = (Splitter){0};
    terminal->pacer = (Pacer){.interval = terminal->pacer.interval, .total = terminal->pacer.total};
    terminal->found_registers = 0;
    terminal->open_rounds = 0;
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
    raise(SIGTSTP);
    return terminal_acquire(terminal, terminal->display != NULL, error);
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
    return terminal->wake_fd;
}

void terminal_wait(Terminal *terminal, int other, double deadline)
{
    Tty *tty = &terminal->tty;
    deadline = min_double(deadline, terminal->probe_deadline);
    deadline = min_double(deadline, splitter_deadline(&terminal->splitter));
    const double entered = clock_seconds();
    tty_wait(tty, terminal->wake_fd, other, deadline);
    const double woken = clock_seconds();
    terminal->unheard_since = woken - entered < NO_SLEEP ? terminal->listened_at : woken;
    terminal->listened_at = woken;
    tty_write(tty);
    if (terminal->unread_begin == terminal->unread_end) {
        terminal->unread_begin = 0;
        terminal->unread_end = tty_read(tty, terminal->unread, sizeof terminal->unread);
    }
}

static void end_round(Terminal *terminal)
{
    const Answers *answers = &terminal->answers;
    terminal->open_rounds = max_int(terminal->open_rounds - 1, 0);
    if (answers->sixel && answers->registers > 0 && answers->registers < WANTED_REGISTERS &&
        terminal->found_registers == 0) {
        terminal->found_registers = answers->registers;
        buffer_printf(&terminal->tty.queue, SET_REGISTERS, WANTED_REGISTERS);
        ask(terminal, "");
    }
    update_restore_sequence(terminal);
    if (terminal->open_rounds == 0) {
        terminal->probe_deadline = 0.0;
    }
}

/* Returns true when the sequence is the user's. */
static bool interpret(Terminal *terminal, const Sequence *sequence, double now, UserInput *input)
{
    switch (answers_read(&terminal->answers, sequence->bytes)) {
    case REPLY_NONE:
        return terminal->display &&
               input_decode(display_decoder(terminal->display), sequence, input);
    case REPLY_STATUS:
        if (terminal->pacer.expects_replies) {
            pacer_acknowledged(&terminal->pacer, terminal->unheard_since, terminal->listened_at);
        } else {
            pacer_expect_replies(&terminal->pacer, now - terminal->asked_at, now);
        }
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
            interpret(terminal, &sequence, now, input)) {
            return true;
        }
    }
    return splitter_expire(&terminal->splitter, now, &sequence) &&
           interpret(terminal, &sequence, now, input);
}

bool terminal_next_event(Terminal *terminal, TerminalEvent *event)
{
    const double now = clock_seconds();
    const PendingSignals signals = tty_guard_signals();
    *event = (TerminalEvent){.kind = EVENT_INPUT, .signal = signals.ending};
    const bool draws_pixels = terminal->answers.sixel || terminal->answers.kitty;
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
        update_capabilities(terminal);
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
    return terminal_is_ready(terminal) ? pacer_due(&terminal->pacer) : INFINITY;
}

const Pacer *terminal_pacer(const Terminal *terminal)
{
    return &terminal->pacer;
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
        buffer_append_text(queued, DELETE_KITTY_IMAGES);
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
    Pacer *pacer = &terminal->pacer;
    const bool synchronizes = terminal->caps.synchronizes;
    const double now = clock_seconds();
    const bool pings = pacer_wants_ping(pacer, now);
    pacer_frame_made(pacer, begun_at, now);

    buffer_printf(queued, "%s%s", pings ? ASK_STATUS : "", synchronizes ? BEGIN_FRAME : "");
    const size_t preamble = queued->length;
    queue_contents(terminal, picture);
    if (queued->length == preamble) {
        tty_drop_queue(&terminal->tty);
        return 0;
    }
    buffer_printf(queued, "%s%s", synchronizes ? END_FRAME : "",
                  pacer->expects_replies ? ASK_STATUS : "");
    const size_t size = queued->length;
    if (pings) {
        pacer_sent(pacer, 0, now);
    }
    if (pacer->expects_replies) {
        pacer_sent(pacer, size, now);
    }
    tty_write(&terminal->tty);
    return size;
}
