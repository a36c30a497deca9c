/* The portable file's own terminfo entries, for when the machine has none of that name. ncurses
 * takes a whole entry, spelled "b64:...", as the value of TERMINFO. It is shown one for the length
 * of a second try, and the real environment stays as it is. */
#include <stdlib.h>
#include <string.h>

#include <curses.h>
#include <term.h>

#include "term/bundled/wrap.h"

WRAP(getenv);
WRAP(setupterm);
WRAP(newterm);

extern const unsigned char terminfo_entries[]; /* Strings: name, entry, name, entry, ..., "". */

static _Thread_local char *offered;

/* False if there is none. */
static bool offer(const char *name)
{
    for (const char *next = (const char *)terminfo_entries; name && *next;) {
        const char *entry = next + strlen(next) + 1;
        if (strcmp(next, name) == 0) {
            return (offered = strdup(entry)) != NULL;
        }
        next = entry + strlen(entry) + 1;
    }
    return false;
}

static void withdraw(void)
{
    free(offered);
    offered = NULL;
}

char *bundled_getenv(const char *name)
{
    return offered && strcmp(name, "TERMINFO") == 0 ? offered : real_getenv(name);
}

int bundled_setupterm(const char *name, int tty, int *found)
{
    int result = real_setupterm(name, tty, found);
    if (result != OK && offer(name)) {
        result = real_setupterm(name, tty, found);
        withdraw();
    }
    return result;
}

SCREEN *bundled_newterm(const char *name, FILE *output, FILE *input)
{
    SCREEN *screen = real_newterm(name, output, input);
    if (!screen && offer(name)) {
        screen = real_newterm(name, output, input);
        withdraw();
    }
    return screen;
}
