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
#include "term/custody.h"
#include "term/surroundings.h"
#include "term/tty.h"

/* Where ncurses believes the cursor and the pen to be. */
#define PARK_CURSOR "\033[m\033[H"

#define BEGIN_FRAME "\033[?2026h"
#define END_FRAME "\033[?2026l"
#define DELETE_KITTY_IMAGES "\033_Ga=d,d=A,q=2\033\\"

/* A frame that was cut short may have turned it off. */
#define WRAP_LINES "\033[?7h"

/* Seconds before the show starts without the answers, and before --probe, which cannot take them
 * late, gives up. */
static const double SHOW_PATIENCE = 0.5;
static const double REPORT_PATIENCE = 2.0;

/* A wait shorter than this found its bytes already there: they came while we were drawing. */
static const double NO_SLEEP = 0.0005;

enum {
    WANTED_REGISTERS = 256
};

struct Terminal {
    TerminalConfig config;
    Surroundings surroundings;
    Tty tty;
    int bell;
    Display *display;
    bool cleared; /* Since the last frame. */
    Pacer pacer;

    Answers answers;
    Survey survey;
    int found_registers; /* Once we have asked for more. */
    int open_rounds;     /* Of questions. */
    double asked_at;
    double survey_due; /* INFINITY when nothing is awaited. */

    Splitter splitter;
    double listened_at;
    double unheard_since; /* `unread` came between these two. */
    char unread[1024];
    size_t unread_begin;
    size_t unread_end;
};

static void take_stock(Terminal *terminal)
{
    Survey *survey = &terminal->survey;
    *survey = survey_make(&terminal->surroundings, &terminal->answers, tty_size(&terminal->tty));
    if (terminal->config.color_given) {
        survey->traits.color_depth = terminal->config.color_depth;
        survey->color_reason = "from --color";
    }
    terminal->survey_due = INFINITY;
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
    terminal->bell = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    terminal->surroundings = (Surroundings){.term = "", .entry = "vt100", .colorterm = ""};
    if ((terminal->bell < 0 && !error_runtime(error, "eventfd: %s", strerror(errno))) ||
        (!config.headless &&
         !surroundings_read(&terminal->surroundings, terminal->tty.device, error))) {
        terminal_close(terminal);
        return NULL;
    }
    take_stock(terminal);
    return terminal;
}

void terminal_give_back(Terminal *terminal)
{
    tty_drop_queue(&terminal->tty);
    custody_give_back();
}

void terminal_close(Terminal *terminal)
{
    if (terminal) {
        terminal_give_back(terminal);
        display_close(terminal->display);
        close(terminal->bell);
        tty_close(&terminal->tty);
        free(terminal);
    }
}

static void queue(Terminal *terminal, const Buffer *bytes)
{
    buffer_append(&terminal->tty.queue, bytes->bytes, bytes->length);
}

static void update_farewell(const Terminal *terminal)
{
    Buffer farewell = {0};
    if (terminal->found_registers > 0) {
        buffer_printf(&farewell, SET_REGISTERS, terminal->found_registers);
    }
    if (terminal->answers.kitty) {
        buffer_append_text(&farewell, DELETE_KITTY_IMAGES);
    }
    if (terminal->display) {
        buffer_append_text(&farewell, END_FRAME WRAP_LINES);
        const Buffer *leave_screen = display_farewell(terminal->display);
        buffer_append(&farewell, leave_screen->bytes, leave_screen->length);
    }
    custody_set_farewell(&farewell, terminal->answers.attributes);
    buffer_release(&farewell);
}

static void ask(Terminal *terminal, const char *questions)
{
    buffer_printf(&terminal->tty.queue, "%s" ASK_ATTRIBUTES, questions);
    terminal->open_rounds++;
    const double patience = terminal->display ? SHOW_PATIENCE : REPORT_PATIENCE;
    terminal->survey_due = terminal->config.headless ? 0.0 : clock_seconds() + patience;
}

/* A multiplexer takes the question about kitty's graphics for a title, and the console prints it.
 */
static void ask_everything(Terminal *terminal)
{
    const Survey *survey = &terminal->survey;
    const bool is_console = strcmp(terminal->surroundings.term, "linux") == 0;
    terminal->asked_at = clock_seconds();
    buffer_append_text(&terminal->tty.queue, ASK_STATUS);
    if (!survey->multiplexed && !is_console) {
        buffer_append_text(&terminal->tty.queue, ASK_KITTY);
    }
    ask(terminal,
        is_console ? "" : ASK_VERSION ASK_BACKGROUND ASK_REGISTERS ASK_LARGEST_IMAGE ASK_SIZES);
}

bool terminal_take(Terminal *terminal, bool with_screen, Error *error)
{
    if (!custody_take(terminal->tty.device, terminal->bell, error)) {
        return false;
    }
    if (with_screen && !terminal->display) {
        const ColorDepth depth = terminal->survey.traits.color_depth;
        terminal->display = display_open(surroundings_entry_for(&terminal->surroundings, depth),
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
    update_farewell(terminal);

    /* The screen comes first, to hide whatever a terminal makes of a question it does not know. */
    if (with_screen) {
        queue(terminal, display_greeting(terminal->display));
    }
    ask_everything(terminal);
    tty_write(&terminal->tty);
    return true;
}

bool terminal_suspend(Terminal *terminal, Error *error)
{
    terminal_give_back(terminal);
    raise(SIGTSTP);
    return terminal_take(terminal, terminal->display != NULL, error);
}

const Survey *terminal_survey(const Terminal *terminal)
{
    return &terminal->survey;
}

Display *terminal_display(Terminal *terminal)
{
    return terminal->display;
}

int terminal_bell(const Terminal *terminal)
{
    return terminal->bell;
}

void terminal_wait(Terminal *terminal, int other, double deadline)
{
    Tty *tty = &terminal->tty;
    deadline = min_double(deadline, terminal->survey_due);
    deadline = min_double(deadline, splitter_deadline(&terminal->splitter));
    const double entered = clock_seconds();
    tty_wait(tty, terminal->bell, other, deadline);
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
    update_farewell(terminal);
    if (terminal->open_rounds == 0) {
        terminal->survey_due = 0.0;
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
    const Notices notices = custody_notices();
    *event = (TerminalEvent){.kind = EVENT_INPUT, .signal = notices.ending};
    const bool draws_pixels = terminal->answers.sixel || terminal->answers.kitty;
    if (notices.resized && draws_pixels) {
        ask(terminal, ASK_SIZES); /* The font may have changed. */
    } else if (notices.resized && isinf(terminal->survey_due)) {
        terminal->survey_due = now;
    }

    if (notices.ending) {
        event->kind = EVENT_SIGNAL;
    } else if (terminal->tty.gone) {
        event->kind = EVENT_GONE;
    } else if (notices.suspend) {
        event->kind = EVENT_SUSPEND;
    } else if (!next_input(terminal, now, &event->input)) {
        if (clock_seconds() < terminal->survey_due) {
            return false;
        }
        take_stock(terminal);
        event->kind = EVENT_SURVEYED;
    }
    return true;
}

bool terminal_is_ready(const Terminal *terminal)
{
    return terminal->tty.queue.length == 0 && isinf(terminal->survey_due);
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
    const WindowSize window = terminal->survey.window;
    display_reset(terminal->display, window.columns, window.rows);
    terminal->cleared = true;
}

/* Queues what is to be seen. The text goes first, as it may begin by clearing the screen. */
static void queue_contents(Terminal *terminal, const Buffer *picture)
{
    Buffer *queued = &terminal->tty.queue;
    if (terminal->cleared && terminal->survey.traits.kitty) {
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
    const bool synchronizes = terminal->survey.synchronizes;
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
