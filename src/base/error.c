#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/safe_text.h"

__attribute__((format(printf, 3, 0))) static void set(Error *error, ErrorKind kind,
                                                      const char *format, va_list arguments)
{
    error->kind = kind;
    vsnprintf(error->message, sizeof error->message, format, arguments);
    text_make_safe(error->message);
}

bool error_input(Error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set(error, ERROR_INPUT, format, arguments);
    va_end(arguments);
    return false;
}

bool error_runtime(Error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set(error, ERROR_RUNTIME, format, arguments);
    va_end(arguments);
    return false;
}

bool error_no_memory(Error *error)
{
    return error_runtime(error, "out of memory");
}

bool error_locate(Error *error, const char *file, size_t line)
{
    const Error cause = *error;
    if (line > 0) {
        error_input(error, "%.400s:%zu: %s", file, line, cause.message);
    } else {
        error_input(error, "%.400s: %s", file, cause.message);
    }
    error->kind = cause.kind;
    return false;
}
