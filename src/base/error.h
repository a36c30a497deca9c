/* How a failure travels up: a function returns false or NULL and fills the caller's Error.
 * Only app/ prints it. The setters return false, so `return error_input(...)` reads well. */
#ifndef GRAVITTY_BASE_ERROR_H
#define GRAVITTY_BASE_ERROR_H

#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* The values are the program's exit statuses. */
typedef enum ErrorKind {
    ERROR_NONE = 0,
    ERROR_RUNTIME = 1,
    ERROR_INPUT = 2,
} ErrorKind;

enum {
    ERROR_MESSAGE_BYTES = 1024
};

typedef struct Error {
    ErrorKind kind;
    char message[ERROR_MESSAGE_BYTES]; /* One line, free of control characters. */
} Error;

/* Bad usage or bad input. */
bool error_input(Error *error, const char *format, ...) PRINTF_LIKE(2);

/* A failure while running. */
bool error_runtime(Error *error, const char *format, ...) PRINTF_LIKE(2);

bool error_no_memory(Error *error);

/* Puts "file:line: " before the message already set, or "file: " when line is 0. */
bool error_locate(Error *error, const char *file, size_t line);

#endif
