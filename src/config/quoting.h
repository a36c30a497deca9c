/* The text after the = of a scene file: a value, bare or in quotes, then perhaps a comment. */
#ifndef GRAVITTY_CONFIG_QUOTING_H
#define GRAVITTY_CONFIG_QUOTING_H

#include "base/buffer.h"

/* Reduces `text`, in place, to its value, which it returns. NULL when the quotes are amiss. */
char *quoting_read(char *text, Error *error);

/* Appends `value` in a form that reads back exactly and is safe to show. It is under PATH_MAX. */
void quoting_write(const char *value, Buffer *text);

#endif
