/* Usage: viewer sixel|kitty|relayed|peer COLUMNS ROWS SETTLE_SECONDS WATCH_SECONDS KEYS COMMAND
 * Watches a command as a terminal with cells of 10 by 20 pixels: kitty, or a sixel terminal that
 * cannot keep what is under an image. Lets it settle, counts frames, presses keys, and quits it.
 * The command should print BYE when it ends. Prints frames a second, kilobytes a second, the
 * slowest key and the quit in milliseconds, and the format as the status line names it. A peer gets
 * sixel, has no keys, and is quit with Ctrl-C. An old multiplexer passes on no mark of a frame, so
 * when `relayed` the rate is that of the status line; the keys show whether those frames get
 * through. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/live/session.h"
#include "base/scalar.h"

static size_t frames_seen(const Session *session, bool is_peer)
{
    const Pretender *terminal = &session->terminal;
    if (!is_peer) {
        return terminal->frames;
    }
    return terminal->sixels > 0 ? terminal->sixels : terminal->cursor_restores;
}

/* Until the whole of the frame that shows its effect is in, where frames are marked. */
static double time_key(Session *session, const char *effect)
{
    const double pressed_at = clock_seconds();
    size_t frames = 0;
    session_type(session, "b");
    AWAIT(session, session_shows(session, effect) || (frames = session->terminal.frames, false));
    AWAIT(session, session->terminal.frames > frames || frames == 0);
    return clock_seconds() - pressed_at;
}

static double time_slowest_key(Session *session, long presses)
{
    double slowest = 0.0;
    bool is_on = false;
    for (int i = 0; i < presses; i++) {
        session_run_for(session, 0.013 * i); /* So that the keys do not fall in step with frames. */
        const char *effect = i == 0 ? "bloom o" : is_on ? "bloom off" : "bloom on";
        slowest = max_double(slowest, time_key(session, effect));
        is_on = session_shows(session, "bloom on");
    }
    return slowest;
}

static const char *status_line(Session *session)
{
    Screen *screen = session->terminal.screen;
    return screen_row(screen, screen_state(screen).rows - 1);
}

static void name_format(Session *session, char name[16])
{
    static const char *const formats[] = {"sixel", "kitty", "symbols", "blocks", "ascii"};
    const char *status = status_line(session);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const char *found = strstr(status, formats[i]);
        if (found) {
            snprintf(name, 16, "%.*s", (int)strcspn(found, " "), found);
        }
    }
}

/* From the end of one frame to the end of another. */
static void count_frames(Session *session, bool is_peer, double settle, double watch)
{
    AWAIT(session, frames_seen(session, is_peer) >= 2);
    session_run_for(session, settle);
    size_t first = frames_seen(session, is_peer);
    AWAIT(session, frames_seen(session, is_peer) > first);
    first = frames_seen(session, is_peer);
    const size_t first_byte = session->terminal.bytes;
    const double began = clock_seconds();
    session_run_for(session, watch);
    const size_t last = frames_seen(session, is_peer);
    AWAIT(session, frames_seen(session, is_peer) > last);
    const double seconds = clock_seconds() - began;
    printf("%.1f %.0f ", (double)(frames_seen(session, is_peer) - first) / seconds,
           (double)(session->terminal.bytes - first_byte) / seconds / 1e3);
}

static void read_rate(Session *session, double settle, double watch)
{
    AWAIT(session, session_shows(session, " fps"));
    session_run_for(session, settle);
    const size_t first_byte = session->terminal.bytes;
    session_run_for(session, watch);
    const double kilobytes = (double)(session->terminal.bytes - first_byte) / watch / 1e3;
    AWAIT(session, strstr(status_line(session), " fps"));
    const char *number = strstr(status_line(session), " fps");
    while (number[-1] != ' ') {
        number--;
    }
    printf("%.1f %.0f ", strtod(number, NULL), kilobytes);
}

int main(int argc, char **argv)
{
    if (argc != 8) {
        fputs("usage: viewer sixel|kitty|relayed|peer COLUMNS ROWS SETTLE WATCH KEYS COMMAND\n",
              stderr);
        return EXIT_FAILURE;
    }
    const bool is_peer = strcmp(argv[1], "peer") == 0;
    const int columns = (int)strtol(argv[2], NULL, 10);
    const int rows = (int)strtol(argv[3], NULL, 10);
    Session *session = session_start(
        (SessionConfig){.command = argv[7],
                        .persona = strcmp(argv[1], "kitty") == 0 ? kitty_persona : mlterm_persona,
                        .columns = columns,
                        .rows = rows,
                        .pixel_width = 10 * columns,
                        .pixel_height = 20 * rows});
    if (strcmp(argv[1], "relayed") == 0) {
        read_rate(session, strtod(argv[4], NULL), strtod(argv[5], NULL));
    } else {
        count_frames(session, is_peer, strtod(argv[4], NULL), strtod(argv[5], NULL));
    }

    char format[16] = "-";
    name_format(session, format);
    printf("%.0f ", 1e3 * time_slowest_key(session, strtol(argv[6], NULL, 10)));
    const double quit_at = clock_seconds();
    session_type(session, is_peer ? "\003" : "q");
    AWAIT(session, session_shows(session, "BYE"));
    printf("%.0f %s\n", 1e3 * (clock_seconds() - quit_at), format);
    session_finish(session, 0);
    return EXIT_SUCCESS;
}
