/* The options, one row each. */
#ifndef GRAVITTY_APP_OPTION_TABLE_H
#define GRAVITTY_APP_OPTION_TABLE_H

#include "app/options.h"

typedef struct Option {
    const char *name;
    char letter;          /* 0 when it has no short form. */
    const char *argument; /* What --help calls its value; NULL when it takes none. */
    const char *help;
    /* Its error need not name the option. NULL for an option that only chooses `action`. */
    bool (*set)(Options *options, const char *value, Error *error);
    Mode mode;
    bool optional; /* The value may be left out, and is then NULL. It must follow an =. */
    const char *const *choices; /* For completion; NULL-terminated, or NULL. */
} Option;

/* Ends with a row whose name is NULL. */
extern const Option option_table[];

enum {
    MAX_OPTIONS = 32
};

#endif
