/* A command run as a shell's foreground job on a pty, with a pretender at the other end, in a
 * folder of its own. Nothing happens between calls. Failures fail the test. */
#ifndef GRAVITTY_TESTS_SESSION_H
#define GRAVITTY_TESTS_SESSION_H

#include <sys/types.h>
#include <termios.h>

#include "app/live/pretender.h"
#include "base/clock.h"
#include "support/unit.h"

/* Zero asks for the usual in each. */
typedef struct SessionConfig {
    const char *command; /* For sh -c, which should exec it. $GRAVITTY is the program. */
    Persona persona;
    int columns; /* 80 by 24. */
    int rows;
    int pixel_width; /* As the tty reports them. */
    int pixel_height;
    const char *typeahead; /* Typed before the first answer. */
} SessionConfig;

typedef struct Session {
    Pretender terminal;
    bool holds_replies;      /* They wait until this is false again. */
    bool stalled;            /* Nothing is read. */
    double bytes_per_second; /* 0: as fast as they come. */

    pid_t job;
    bool stopped;
    bool ended;
    int status; /* As from wait(). */

    const char *typeahead;
    double pumped; /* Seconds so far, less any for which the test itself was held up. */
    double pumped_at;
    double read_due;
    Buffer typed;
    pid_t shell;
    int reports;
    int master;
    int slave;
    struct termios found_modes;
    char folder[32];
} Session;

Session *session_start(SessionConfig config);

/* The start of a command. */
#define RUN "exec \"$GRAVITTY\" --seed 1 "

/* The usual session; the same once sixel is coming; and one that stops reading in the middle of an
 * image far larger than a pty holds. */
Session *session_run(Persona persona, const char *command);
Session *session_run_sixel(const char *command);
Session *session_run_blocked(void);

/* Kills the job if it is still there. */
void session_end(Session *session);

/* Reads, answers and types what there is, waiting a few milliseconds at most. */
void session_pump(Session *session);
void session_run_for(Session *session, double seconds);

/* Long enough for a sanitizer on a busy machine. Only a failure takes it. */
#define SESSION_TIMEOUT 60.0

#define AWAIT(session, condition)                                                   \
    for (const double until = (session)->pumped + SESSION_TIMEOUT; !(condition);) { \
        session_pump(session);                                                      \
        if ((session)->pumped > until) {                                            \
            session_give_up(session, #condition, __FILE__, __LINE__);               \
        }                                                                           \
    }

_Noreturn void session_give_up(Session *session, const char *awaited, const char *file, int line);

void session_type(Session *session, const char *format, ...) PRINTF_LIKE(2);

/* An SGR report: `code` is 0 to 2 for a button, 32 more while moving, 35 for bare motion, and 64 or
 * 65 for the wheel. */
void session_mouse(Session *session, int code, int column, int row, bool released);

void session_resize(Session *session, int columns, int rows);
void session_continue(Session *session);
void session_hang_up(Session *session);

bool session_shows(Session *session, const char *text);

/* Of all rows but the last. */
uint64_t session_picture_hash(Session *session);
size_t session_picture_cells(Session *session);

/* Runs a command in the session's folder, with no terminal, and returns whether it succeeded. */
bool session_check(const Session *session, const char *command);

/* Once the job has ended or stopped: the screen and the tty's modes are as a shell wants
 * them. */
void session_assert_restored(Session *session);

/* Waits for the end, with this status and the terminal restored, and ends the session. */
void session_finish(Session *session, int exit_status);

/* Types q first. */
void session_quit(Session *session);

#endif
