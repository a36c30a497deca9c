/* Reads the environment, the locale and terminfo. Call these before other threads are at work. */
#ifndef GRAVITTY_TERM_SURROUNDINGS_H
#define GRAVITTY_TERM_SURROUNDINGS_H

#include "base/error.h"
#include "term/survey.h"

/* Sets LC_CTYPE, and keeps ncurses from gpm. Refuses a TERM that cannot move its cursor. */
bool surroundings_read(Surroundings *surroundings, int tty, Error *error);

/* The terminfo entry through which ncurses can show this many colours. */
const char *surroundings_entry_for(const Surroundings *surroundings, ColorDepth depth);

#endif
