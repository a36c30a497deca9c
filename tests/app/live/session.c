#include "app/live/session.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/scalar.h"

enum {
    PUMP_MILLISECONDS = 2,
    READ_BYTES = 4096
};

static const double LONGEST_PUMP = 0.1;

static void become_command(const char *folder, const char *command)
{
    static const char *const unwanted[] = {"TMUX",           "STY",       "ZELLIJ", "NO_COLOR",
                                           "LC_ALL",         "COLORTERM", "LINES",  "COLUMNS",
                                           "SSH_CONNECTION", "LC_CTYPE"};
    for (size_t i = 0; i < COUNT_OF(unwanted); i++) {
        unsetenv(unwanted[i]);
    }
    setenv("TERM", "xterm-256color", 1);
    setenv("LANG", "C.UTF-8", 1);
    setenv("XDG_CONFIG_HOME", folder, 1); /* Not the user's own config file. */
    setenv("XDG_CONFIG_DIRS", folder, 1);
    for (int number = 1; number < NSIG; number++) {
        signal(number, SIG_DFL);
    }
    if (chdir(folder) == 0) {
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
    }
    _exit(EXIT_FAILURE);
}

/* Leads the session, as a job must have a parent there to be stopped by Ctrl-Z. Reports the job's
 * id, and then each status. */
static void become_shell(const Session *session, const char *command, int reports)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    close(session->master);
    setsid();
    ioctl(session->slave, TIOCSCTTY, 0);
    signal(SIGHUP, SIG_IGN);
    signal(SIGTTOU, SIG_IGN);
    int report = fork();
    if (report == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        setpgid(0, 0);
        tcsetpgrp(session->slave, getpid());
        for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
            dup2(session->slave, stream);
        }
        become_command(session->folder, command);
    }
    while (write(reports, &report, sizeof report) > 0 && waitpid(-1, &report, WUNTRACED) > 0) {
    }
    for (;;) {
        pause();
    }
}

Session *session_start(SessionConfig config)
{
    Session *session = calloc(1, sizeof *session);
    assert_non_null(session);
    const struct winsize size = {(unsigned short)(config.rows ? config.rows : 24),
                                 (unsigned short)(config.columns ? config.columns : 80),
                                 (unsigned short)config.pixel_width,
                                 (unsigned short)config.pixel_height};
    session->terminal = pretender_create(config.persona, size.ws_col, size.ws_row);
    session->typeahead = config.typeahead;
    snprintf(session->folder, sizeof session->folder, "/tmp/gravitty-test-XXXXXX");
    assert_non_null(mkdtemp(session->folder));

    const int flags = O_RDWR | O_NOCTTY | O_CLOEXEC;
    session->master = posix_openpt(flags | O_NONBLOCK);
    assert_int_equal(unlockpt(session->master), 0);
    session->slave = open(ptsname(session->master), flags);
    assert_int_equal(ioctl(session->master, TIOCSWINSZ, &size), 0);
    assert_int_equal(tcgetattr(session->slave, &session->found_modes), 0);

    int ends[2];
    assert_int_equal(pipe2(ends, O_CLOEXEC), 0);
    if ((session->shell = fork()) == 0) {
        become_shell(session, config.command, ends[1]);
    }
    close(ends[1]);
    session->reports = ends[0];
    assert_int_equal(read(session->reports, &session->job, sizeof session->job), sizeof(pid_t));
    return session;
}

Session *session_run(Persona persona, const char *command)
{
    return session_start((SessionConfig){.command = command, .persona = persona});
}

Session *session_run_sixel(const char *command)
{
    Session *session = session_run(mlterm_persona, command);
    AWAIT(session, session->terminal.sixels >= 2);
    return session;
}

Session *session_run_blocked(void)
{
    Session *session = session_start(
        (SessionConfig){.command = RUN, .persona = mlterm_persona, .columns = 120, .rows = 40});
    AWAIT(session, session->terminal.state == PRETENDER_STRING && session->terminal.length > 200);
    session->stalled = true;
    return session;
}

void session_end(Session *session)
{
    if (!session->ended) {
        kill(-session->job, SIGKILL);
    }
    kill(session->shell, SIGKILL);
    waitpid(session->shell, NULL, 0);
    session_check(session, "rm -r \"$PWD\"");
    close(session->reports);
    close(session->master);
    close(session->slave);
    pretender_release(&session->terminal);
    buffer_release(&session->typed);
    free(session);
}

static bool read_output(Session *session)
{
    char bytes[READ_BYTES];
    const ssize_t count = read(session->master, bytes, sizeof bytes);
    if (count <= 0) {
        return false;
    }
    pretender_feed(&session->terminal, bytes, (size_t)count);
    if (session->bytes_per_second > 0.0) {
        session->read_due = clock_seconds() + (double)count / session->bytes_per_second;
    }
    return true;
}

static void send_input(Session *session)
{
    Buffer *replies = &session->terminal.replies;
    Buffer *typed = &session->typed;
    if (replies->length > 0 && session->typeahead) {
        buffer_append_text(typed, session->typeahead);
        session->typeahead = NULL;
    }
    if (replies->length > 0 && !session->holds_replies) {
        buffer_append(typed, replies->bytes, replies->length);
        buffer_clear(replies);
    }
    const ssize_t count = typed->length ? write(session->master, typed->bytes, typed->length) : 0;
    if (count > 0) {
        typed->length -= (size_t)count;
        memmove(typed->bytes, typed->bytes + count, typed->length);
    }
}

void session_pump(Session *session)
{
    const double now = clock_seconds();
    session->pumped += min_double(now - session->pumped_at, LONGEST_PUMP);
    session->pumped_at = now;
    send_input(session);
    const bool reads = !session->stalled && clock_seconds() >= session->read_due;
    struct pollfd sources[] = {{.fd = reads ? session->master : -1, .events = POLLIN},
                               {.fd = session->reports, .events = POLLIN}};
    poll(sources, COUNT_OF(sources), PUMP_MILLISECONDS);
    if (sources[0].revents) {
        read_output(session);
    }
    if (sources[1].revents) {
        assert_int_equal(read(session->reports, &session->status, sizeof(int)), sizeof(int));
        session->stopped = WIFSTOPPED(session->status);
        session->ended = !session->stopped;
        while (read_output(session)) {
        }
    }
}

void session_run_for(Session *session, double seconds)
{
    const double end = clock_seconds() + seconds;
    while (clock_seconds() < end) {
        session_pump(session);
    }
}

_Noreturn void session_give_up(Session *session, const char *awaited, const char *file, int line)
{
    Screen *screen = session->terminal.screen;
    for (int row = 0; row < screen_state(screen).rows; row++) {
        print_error("# |%s\n", screen_row(screen, row));
    }
    print_error("# job %s with status %#x; waited in vain for %s\n",
                session->ended ? "ended" : "runs", (unsigned)session->status, awaited);
    session_end(session);
    _fail(file, line);
    abort();
}

void session_type(Session *session, const char *format, ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    buffer_append_text(&session->typed, text);
    send_input(session);
}

void session_mouse(Session *session, int code, int column, int row, bool released)
{
    if (session->terminal.pixel_mouse) { /* The middle of a cell of 10 by 20. */
        column = 10 * column + 5;
        row = 20 * row + 10;
    }
    session_type(session, "\033[<%d;%d;%d%c", code, column + 1, row + 1, released ? 'm' : 'M');
}

void session_resize(Session *session, int columns, int rows)
{
    const struct winsize size = {.ws_row = (unsigned short)rows, .ws_col = (unsigned short)columns};
    screen_resize(session->terminal.screen, columns, rows);
    assert_int_equal(ioctl(session->master, TIOCSWINSZ, &size), 0);
}

void session_continue(Session *session)
{
    session->stopped = false;
    assert_int_equal(kill(session->job, SIGCONT), 0);
}

void session_hang_up(Session *session)
{
    close(session->master);
    session->master = -1;
}

bool session_shows(Session *session, const char *text)
{
    return screen_find(session->terminal.screen, text) >= 0;
}

uint64_t session_picture_hash(Session *session)
{
    const Screen *screen = session->terminal.screen;
    const ScreenState state = screen_state(screen);
    uint64_t hash = 0;
    for (int i = 0; i < (state.rows - 1) * state.columns; i++) {
        TextCell cell = screen_cell(screen, i % state.columns, i / state.columns);
        cell.foreground = cell.glyph == ' ' ? CELL_COLOR_DEFAULT : cell.foreground;
        hash = unit_hash(hash, &cell, sizeof cell);
    }
    return hash;
}

size_t session_picture_cells(Session *session)
{
    const Screen *screen = session->terminal.screen;
    const ScreenState state = screen_state(screen);
    size_t count = 0;
    for (int i = 0; i < (state.rows - 1) * state.columns; i++) {
        count += screen_cell(screen, i % state.columns, i / state.columns).glyph != ' ';
    }
    return count;
}

bool session_check(const Session *session, const char *command)
{
    int status;
    const pid_t child = fork();
    if (child == 0) {
        dup2(STDERR_FILENO, STDOUT_FILENO);
        become_command(session->folder, command);
    }
    return waitpid(child, &status, 0) == child && status == 0;
}

void session_assert_restored(Session *session)
{
    const ScreenState state = screen_state(session->terminal.screen);
    assert_int_equal(session->terminal.state, PRETENDER_TEXT);
    assert_false(state.alternate || state.cursor_hidden || state.reports_mouse);
    assert_false(session->terminal.kitty_shown || session->terminal.holds_paint);
    assert_false(session->terminal.sgr_mouse || session->terminal.pixel_mouse);
    assert_int_equal(session->terminal.sixel_mode, session->terminal.persona.sixel_mode);

    const struct termios *found = &session->found_modes;
    struct termios modes;
    assert_int_equal(tcgetattr(session->slave, &modes), 0);
    assert_true(modes.c_iflag == found->c_iflag && modes.c_oflag == found->c_oflag &&
                modes.c_lflag == found->c_lflag);
    assert_memory_equal(modes.c_cc, found->c_cc, sizeof modes.c_cc);
}

void session_finish(Session *session, int exit_status)
{
    AWAIT(session, session->ended);
    if (!WIFEXITED(session->status) || WEXITSTATUS(session->status) != exit_status) {
        session_give_up(session, "another status", __FILE__, __LINE__);
    }
    session_assert_restored(session);
    session_end(session);
}

void session_quit(Session *session)
{
    session_type(session, "q");
    session_finish(session, 0);
}
