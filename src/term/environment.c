#include "term/environment.h"

#include <langinfo.h>
#include <linux/kd.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>

#include <curses.h>
#include <term.h>

#define XTERM "xterm-256color"

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value ? value : "";
}

static bool is_virtual_console(int tty)
{
    char keyboard;
    return ioctl(tty, KDGKBTYPE, &keyboard) == 0;
}

bool environment_read(Environment *environment, int tty, Error *error)
{
    /* ncurses reads only what it is fed, so gpm could never be heard; it would only take signals.
     */
    setenv("NCURSES_GPM_TERMS", "", 1);

    const char *term = variable("TERM");
    const char *entry = term;
    int found;
    /* A remote machine seldom knows the newer terminals, all of which pass for xterm. */
    if (setupterm(entry, tty, &found) != OK && setupterm(entry = XTERM, tty, &found) != OK) {
        return error_input(error, "terminfo has neither TERM='%s' nor " XTERM, term);
    }
    const bool addressable = tigetstr("cup") != NULL;
    const int colors = tigetnum("colors");
    del_curterm(cur_term);
    if (!addressable) {
        return error_input(error, "TERM='%s' cannot move its cursor; try TERM=" XTERM, term);
    }
    *environment = (Environment){
        .term = term,
        .entry = entry,
        .colorterm = variable("COLORTERM"),
        .multiplexed = *variable("TMUX") || *variable("STY") || *variable("ZELLIJ"),
        .remote = *variable("SSH_CONNECTION"),
        .console = is_virtual_console(tty),
        .no_color = *variable("NO_COLOR"),
        .unicode = setlocale(LC_CTYPE, "") && strcmp(nl_langinfo(CODESET), "UTF-8") == 0,
        .terminfo_colors = colors,
    };
    return true;
}

const char *environment_entry_for(const Environment *environment, ColorDepth depth)
{
    const int colors = environment->terminfo_colors;
    /* True colour may be given up for 256 on a slow link, and a plain "xterm" may turn out to
     * have it. */
    const bool wants_256 = depth >= COLOR_DEPTH_256 || strcmp(environment->entry, "xterm") == 0;
    const bool falls_short =
        wants_256 ? colors != 256 : depth == COLOR_DEPTH_16 && (colors < 8 || colors > 256);
    if (!falls_short) {
        return environment->entry;
    }
    return strncmp(environment->entry, "xterm", 5) == 0 ? XTERM : "screen-256color";
}
