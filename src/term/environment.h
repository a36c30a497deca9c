/* Reads the environment, the locale and terminfo. Call these before other threads are at work. */
#ifndef GRAVITTY_TERM_ENVIRONMENT_H
#define GRAVITTY_TERM_ENVIRONMENT_H

#include "base/error.h"
#include "term/capabilities.h"

/* Sets LC_CTYPE, and keeps ncurses from gpm. Refuses a TERM that cannot move its cursor. */
bool environment_read(Environment *environment, int tty, Error *error);

/* The terminfo entry through which ncurses can show this many colours. */
const char *environment_entry_for(const Environment *environment, ColorDepth depth);

#endif
