#include "base/warnings.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/system/pipes.h"

typedef struct Warning {
    const char *kind;
    char *text;
} Warning;

struct Warnings {
    pthread_mutex_t lock;
    LIST_OF(Warning) given;
    size_t printed;
    FILE *stream; /* NULL while they are held. */
    int wake_fd;
};

Warnings *warnings_create(Error *error)
{
    Warnings *warnings = calloc(1, sizeof *warnings);
    if (!warnings) {
        error_no_memory(error);
        return NULL;
    }
    pthread_mutex_init(&warnings->lock, NULL);
    warnings->wake_fd = -1;
    return warnings;
}

void warnings_destroy(Warnings *warnings)
{
    if (warnings) {
        for (size_t i = 0; i < warnings->given.count; i++) {
            free(warnings->given.items[i].text);
        }
        free(warnings->given.items);
        pthread_mutex_destroy(&warnings->lock);
    }
    free(warnings);
}

/* These two are called with the lock held. */
static void deliver(Warnings *warnings)
{
    while (warnings->stream && warnings->printed < warnings->given.count) {
        fprintf(warnings->stream, "gravitty: warning: %s\n",
                warnings->given.items[warnings->printed++].text);
    }
    if (!warnings->stream && warnings->wake_fd >= 0) {
        wakeup_send(warnings->wake_fd);
    }
}

static void keep_if_new(Warnings *warnings, const char *kind, const char *text)
{
    size_t alike = 0;
    for (size_t i = 0; i < warnings->given.count; i++) {
        if (strcmp(warnings->given.items[i].text, text) == 0) {
            return;
        }
        alike += warnings->given.items[i].kind == kind;
    }
    const char *ending = alike == MAX_WARNINGS_OF_A_KIND ? " (no more of these are shown)" : "";
    Warning warning = {.kind = kind};
    if (alike <= MAX_WARNINGS_OF_A_KIND &&
        LIST_RESERVE(&warnings->given, warnings->given.count + 1) &&
        asprintf(&warning.text, "%s%s", text, ending) >= 0) {
        warnings->given.items[warnings->given.count++] = warning;
        deliver(warnings);
    }
}

void warnings_add_at(Warnings *warnings, const char *file, size_t line, const char *format,
                     va_list arguments)
{
    if (!warnings) {
        return;
    }
    char text[ERROR_MESSAGE_BYTES];
    vsnprintf(text, sizeof text, format, arguments);
    Error worded;
    error_input(&worded, "%s", text);
    if (file) {
        error_locate(&worded, file, line);
    }
    pthread_mutex_lock(&warnings->lock);
    keep_if_new(warnings, format, worded.message);
    pthread_mutex_unlock(&warnings->lock);
}

void warnings_add(Warnings *warnings, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    warnings_add_at(warnings, NULL, 0, format, arguments);
    va_end(arguments);
}

static void redirect(Warnings *warnings, FILE *stream, int wake_fd)
{
    pthread_mutex_lock(&warnings->lock);
    warnings->stream = stream;
    warnings->wake_fd = wake_fd;
    deliver(warnings);
    pthread_mutex_unlock(&warnings->lock);
}

void warnings_print_to(Warnings *warnings, FILE *stream)
{
    redirect(warnings, stream, -1);
}

void warnings_hold(Warnings *warnings, int wake_fd)
{
    redirect(warnings, NULL, wake_fd);
}

const char *warnings_at(Warnings *warnings, size_t index)
{
    pthread_mutex_lock(&warnings->lock);
    const char *text = index < warnings->given.count ? warnings->given.items[index].text : NULL;
    pthread_mutex_unlock(&warnings->lock);
    return text;
}
