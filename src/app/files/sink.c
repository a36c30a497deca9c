#include "app/files/sink.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/system/signals.h"
#include "base/system/system.h"

enum {
    INHERITED_DESCRIPTORS = 1024, /* The usual limit; shells stay far below it. */
};

/* The path exists, so its links come to an end. */
static bool names_descriptor(const char *path)
{
    char target[PATH_MAX];
    return strstr(path, "/dev/fd/") || strncmp(path, "/proc/", strlen("/proc/")) == 0 ||
           (follow_link(path, target) && names_descriptor(target));
}

/* Our own descriptors are all closed on exec, and those that we were given cannot be. */
static int find_inherited(const char *path, const struct stat *file)
{
    /* A file that a script only holds open, as for flock, is not one that it asked us to add to. */
    const int end = names_descriptor(path) ? INHERITED_DESCRIPTORS : STDERR_FILENO + 1;
    for (int descriptor = STDOUT_FILENO; descriptor < end; descriptor++) {
        struct stat status;
        if (fcntl(descriptor, F_GETFD) == 0 &&
            (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY &&
            fstat(descriptor, &status) == 0 && status.st_dev == file->st_dev &&
            status.st_ino == file->st_ino) {
            return descriptor;
        }
    }
    return -1;
}

static int open_path(Sink *sink, const char *path)
{
    struct stat existing;
    const bool exists = path && stat(path, &existing) == 0;
    const int inherited = !path ? STDOUT_FILENO : exists ? find_inherited(path, &existing) : -1;
    if (inherited >= 0) {
        return fcntl(inherited, F_DUPFD_CLOEXEC, 0);
    }
    return exists && !S_ISREG(existing.st_mode) ? open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY)
                                                : staged_file_create(path, &sink->staged);
}

bool sink_open(Sink *sink, const char *path, Error *error)
{
    *sink = (Sink){0};
    snprintf(sink->path, sizeof sink->path, "%s", path ? path : "standard output");
    sink->descriptor = open_path(sink, path);
    if (sink->descriptor < 0) {
        return error_input(error, "%s: cannot write: %s", sink->path, strerror(errno));
    }
    system_widen_pipe(sink->descriptor);
    sink->open = true;
    return true;
}

static bool report_failure(const Sink *sink, Error *error)
{
    return error_runtime(error, "%s: %s", sink->path, strerror(errno));
}

bool sink_compress(Sink *sink, const Film *film, Error *error)
{
    if (!ffmpeg_start(&sink->ffmpeg, film, sink->descriptor, sink->staged != NULL, error)) {
        return error_locate(error, sink->path, 0);
    }
    system_widen_pipe(sink->ffmpeg.input);
    sink->compressed = true;
    return true;
}

/* It takes the failure of ffmpeg to find that the reader of a pipe has left. */
static bool finish_film(Sink *sink, Error *error)
{
    Error failure;
    const bool whole = ffmpeg_finish(&sink->ffmpeg, &failure);
    struct pollfd output = {.fd = sink->descriptor};
    sink->reader_left = !whole && poll(&output, 1, 0) > 0;
    sink->compressed = false;
    bool kept = whole || sink->reader_left;
    if (!kept) {
        error_runtime(error, "%s: %s", sink->path, failure.message);
    } else if (sink->staged && sink->length > 0) {
        sink->length = lseek(sink->descriptor, 0, SEEK_END);
        kept = sink_checkpoint(sink, error);
    }
    if (sink->staged) {
        staged_file_set_writer(sink->staged, NULL);
    }
    return kept;
}

static bool write_all(Sink *sink, int descriptor, const Buffer *bytes, Error *error)
{
    for (size_t done = 0; done < bytes->length && !sink->reader_left;) {
        const ssize_t written = write(descriptor, bytes->bytes + done, bytes->length - done);
        if (written >= 0) {
            done += (size_t)written;
            sink->length += written;
        } else if (errno == EPIPE) {
            sink->reader_left = true;
        } else if (errno == EAGAIN) { /* Whoever shares the descriptor has made it non-blocking. */
            poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            return report_failure(sink, error);
        }
    }
    return true;
}

/* Half a frame would fail the film, so a signal to stop waits for the other half. */
static bool write_to_ffmpeg(Sink *sink, const Buffer *bytes, Error *error)
{
    const sigset_t held = signals_to_stop();
    sigset_t before;
    pthread_sigmask(SIG_BLOCK, sink->staged ? &held : NULL, &before);
    const bool written = write_all(sink, sink->ffmpeg.input, bytes, error);
    if (sink->staged) {
        staged_file_set_writer(sink->staged, &sink->ffmpeg);
    }
    signals_restore(&before);
    if (!sink->reader_left) {
        return written;
    }
    sink->length = 0;
    return finish_film(sink, error) &&
           (sink->reader_left || error_runtime(error, "%s: ffmpeg ended too soon", sink->path));
}

bool sink_write(Sink *sink, const Buffer *bytes, Error *error)
{
    if (bytes->failed) {
        return error_no_memory(error);
    }
    return sink->compressed ? write_to_ffmpeg(sink, bytes, error)
                            : write_all(sink, sink->descriptor, bytes, error);
}

bool sink_checkpoint(Sink *sink, Error *error)
{
    return !sink->staged || sink->compressed ||
           staged_file_checkpoint(sink->staged, sink->length) || report_failure(sink, error);
}

bool sink_close(Sink *sink, Error *error)
{
    if (!sink->open) {
        return true;
    }
    sink->open = false;
    const bool finished = !sink->compressed || finish_film(sink, error);
    return (close(sink->descriptor) == 0 || report_failure(sink, error)) && finished;
}

bool sinks_settle(bool succeeded, Error *error)
{
    return staged_files_settle(succeeded ? ERROR_NONE : error->kind, error) && succeeded;
}

bool sink_save_new(const char *path, const Buffer *bytes, Error *error)
{
    Sink sink = {.open = true};
    snprintf(sink.path, sizeof sink.path, "cannot save %s", path);
    sink.descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE);
    if (sink.descriptor < 0) {
        return report_failure(&sink, error);
    }
    const bool written = sink_write(&sink, bytes, error);
    if (!sink_close(&sink, error) || !written) {
        unlink(path);
        return false;
    }
    return true;
}
