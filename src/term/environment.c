#include "term/environment.h"

#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include <curses.h>
#include <term.h>

#include "base/system/system.h"

#define XTERM "xterm-256color"

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value ? value : "";
}

/* ssh passes on the name of the user's locale, which this machine may not have. The name still says
 * what the terminal expects. */
static bool choose_utf8(void)
{
    if (setlocale(LC_CTYPE, "")) {
        return strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    }
    const char *name = *variable("LC_ALL")     ? variable("LC_ALL")
                       : *variable("LC_CTYPE") ? variable("LC_CTYPE")
                                               : variable("LANG");
    return (strcasestr(name, "UTF-8") || strcasestr(name, "UTF8")) &&
           (setlocale(LC_CTYPE, "C.UTF-8") || setlocale(LC_CTYPE, "en_US.UTF-8"));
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
        .console = system_is_virtual_console(tty),
        .no_color = *variable("NO_COLOR"),
        .unicode = choose_utf8(),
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
