#include "app/sink.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/scalar.h"

/* Holds a whole 960x540 frame, so that we draw the next while the reader works on this one. It
 * is also the most that Linux gives an ordinary user by default. */
enum {
    PIPE_BYTES = 1 << 20
};

/* For the signal handler. */
static char draft_path[PATH_MAX + sizeof "/.gravitty-XXXXXX"];
static volatile sig_atomic_t draft_exists;

static void drop_draft(void)
{
    if (draft_exists) {
        unlink(draft_path);
        draft_exists = false;
    }
}

static void drop_draft_and_die(int number)
{
    drop_draft();
    signal(number, SIG_DFL);
    raise(number);
}

static void catch_fatal_signals(void)
{
    static const int fatal[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU};
    for (size_t i = 0; i < COUNT_OF(fatal); i++) {
        if (signal(fatal[i], drop_draft_and_die) == SIG_IGN) {
            signal(fatal[i], SIG_IGN); /* Under nohup. */
        }
    }
}

static mode_t new_file_mode(void)
{
    const mode_t mask = umask(0);
    umask(mask);
    return DEFFILEMODE & ~mask;
}

static int open_draft(Sink *sink, mode_t mode)
{
    const char *slash = strrchr(sink->path, '/');
    const int folder_length = slash ? (int)(slash + 1 - sink->path) : 0;
    snprintf(draft_path, sizeof draft_path, "%.*s.gravitty-XXXXXX", folder_length, sink->path);
    catch_fatal_signals();
    const int descriptor = mkostemp(draft_path, O_CLOEXEC);
    if (descriptor >= 0) {
        draft_exists = sink->has_draft = true;
        fchmod(descriptor, mode);
    }
    return descriptor;
}

static int open_path(Sink *sink, const char *path)
{
    struct stat existing;
    if (stat(path, &existing) != 0) {
        /* A link that leads nowhere would be lost under the new file. */
        const bool is_free = errno == ENOENT && lstat(path, &existing) != 0;
        return is_free ? open_draft(sink, new_file_mode()) : -1;
    }
    if (!S_ISREG(existing.st_mode)) {
        return open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    }
    /* Replace what a link points to, not the link, and only if we could have written to it. */
    if (access(path, W_OK) != 0 || !realpath(path, sink->path)) {
        return -1;
    }
    return open_draft(sink, existing.st_mode & ACCESSPERMS);
}

bool sink_open(Sink *sink, const char *path, Error *error)
{
    *sink = (Sink){0};
    snprintf(sink->path, sizeof sink->path, "%s", path ? path : "standard output");
    sink->descriptor = path ? open_path(sink, path) : dup(STDOUT_FILENO);
    if (sink->descriptor < 0) {
        return error_input(error, "%s: cannot write: %s", sink->path, strerror(errno));
    }
    fcntl(sink->descriptor, F_SETPIPE_SZ, PIPE_BYTES);
    sink->open = true;
    return true;
}

static bool report_failure(const Sink *sink, Error *error)
{
    return error_runtime(error, "%s: %s", sink->path, strerror(errno));
}

bool sink_write(Sink *sink, const Buffer *bytes, Error *error)
{
    for (size_t done = 0; done < bytes->length && !sink->reader_left;) {
        const ssize_t written = write(sink->descriptor, bytes->bytes + done, bytes->length - done);
        if (written >= 0) {
            done += (size_t)written;
        } else if (errno == EPIPE) {
            sink->reader_left = true;
        } else if (errno != EINTR) {
            return report_failure(sink, error);
        }
    }
    return true;
}

bool sink_publish(Sink *sink, Error *error)
{
    if (sink->has_draft) {
        if (rename(draft_path, sink->path) != 0) {
            return report_failure(sink, error);
        }
        draft_exists = sink->has_draft = false;
    }
    return true;
}

bool sink_finish(Sink *sink, Error *error)
{
    sink->open = false;
    return close(sink->descriptor) == 0 ? sink_publish(sink, error) : report_failure(sink, error);
}

void sink_abandon(Sink *sink)
{
    if (sink->open) {
        close(sink->descriptor);
    }
    if (sink->has_draft) {
        drop_draft();
    }
    sink->open = sink->has_draft = false;
}
