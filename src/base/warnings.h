/* What the user should know of a run that goes on all the same. Any thread may give a warning, and
 * should do so when it sees the cause. The app says where they go. */
#ifndef GRAVITTY_BASE_WARNINGS_H
#define GRAVITTY_BASE_WARNINGS_H

#include <stdarg.h>
#include <stdio.h>

#include "base/error.h"

enum {
    MAX_WARNINGS_OF_A_KIND = 3
};

typedef struct Warnings Warnings;

/* They are held at first. */
Warnings *warnings_create(Error *error);
void warnings_destroy(Warnings *warnings);

/* The format, a literal, is the warning's kind. A text that was given before is dropped, and so is
 * one past MAX_WARNINGS_OF_A_KIND, after a last that says so. A NULL `warnings` drops them all. */
void warnings_add(Warnings *warnings, const char *format, ...) PRINTF_LIKE(2);

/* The same after "file:line: ", as error_locate puts it. `file` may be NULL. */
__attribute__((format(printf, 4, 0))) void warnings_add_at(Warnings *warnings, const char *file,
                                                           size_t line, const char *format,
                                                           va_list arguments);

/* Prints those that were held, and from now on each as it is given. */
void warnings_print_to(Warnings *warnings, FILE *stream);

/* Holds them from now on, and calls wakeup_send(wake_fd) for each. */
void warnings_hold(Warnings *warnings, int wake_fd);

/* Each in turn, safe to show, and NULL past the last. The text lasts as long as `warnings`. */
const char *warnings_at(Warnings *warnings, size_t index);

#endif
