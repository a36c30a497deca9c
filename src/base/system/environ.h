/* POSIX has `environ`, but leaves it to the program to declare. */
#ifndef GRAVITTY_BASE_SYSTEM_ENVIRON_H
#define GRAVITTY_BASE_SYSTEM_ENVIRON_H

extern char **environ; /* NOLINT(readability-redundant-declaration): glibc does too. */

#endif
