#include "app/files/staged_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/scalar.h"
#include "base/system/signals.h"
#include "base/system/system.h"

#define TEMPORARY_NAME ".gravitty-XXXXXX"

enum {
    COPY_BYTES = 1 << 16,
};

struct StagedFile {
    StagedFile *older;
    bool replaces;      /* There is an old file at `path`. */
    bool named;         /* It is new, and has moved to `path`. */
    _Atomic off_t kept; /* Bytes; -1 before the first checkpoint. */
    _Atomic(Ffmpeg *) writer;
    char *temporary; /* In the same allocation. */
    char path[];
};

/* For the signal handler. But for what is atomic, the files change only while signals are blocked,
 * and all that the handler calls is a plain system call. */
static StagedFile *newest;
static pthread_t main_thread;

static bool copy_range(int from, int to, off_t begin, off_t end)
{
    char bytes[COPY_BYTES];
    bool copied = lseek(from, begin, SEEK_SET) == begin && lseek(to, begin, SEEK_SET) == begin;
    while (copied && begin < end) {
        const ssize_t count = read(from, bytes, min_size(sizeof bytes, (size_t)(end - begin)));
        copied = count > 0;
        for (ssize_t done = 0, written = 0; copied && done < count; done += written) {
            written = write(to, bytes + done, (size_t)(count - done));
            copied = written > 0;
        }
        begin += count;
    }
    return copied;
}

/* What lies beyond the old end goes first, so that a full disk leaves the old file as it was. */
static bool copy_contents(int from, int to, off_t length)
{
    const off_t old_length = lseek(to, 0, SEEK_END);
    if (length > old_length && !(copy_range(from, to, old_length, length) && fsync(to) == 0)) {
        const int cause = errno;
        (void)!ftruncate(to, old_length);
        errno = cause;
        return false;
    }
    return copy_range(from, to, 0, length < old_length ? length : old_length) &&
           ftruncate(to, length) == 0;
}

static bool copy_over(const StagedFile *file)
{
    const int from = open(file->temporary, O_RDONLY | O_CLOEXEC);
    const int to = open(file->path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    const bool copied = from >= 0 && to >= 0 && copy_contents(from, to, file->kept);
    if (from >= 0) {
        close(from);
    }
    return to >= 0 && close(to) == 0 && copied && unlink(file->temporary) == 0;
}

/* A rename is atomic, but gives another file: it will do only if nothing else tells them apart. */
static bool replace_old_file(const StagedFile *file)
{
    struct stat old;
    if (stat(file->path, &old) != 0) {
        return rename(file->temporary, file->path) == 0;
    }
    return (old.st_nlink == 1 && !system_may_have_acl(file->path) &&
            chown(file->temporary, old.st_uid, old.st_gid) == 0 &&
            chmod(file->temporary, old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO)) == 0 &&
            rename(file->temporary, file->path) == 0) ||
           copy_over(file);
}

/* If it fails, what was written stays in the temporary file. */
static bool settle(const StagedFile *file, ErrorKind outcome)
{
    const char *place = file->named ? file->path : file->temporary;
    const bool stays = file->replaces ? outcome == ERROR_NONE && file->kept >= 0
                                      : outcome != ERROR_INPUT && file->named;
    if (!stays) {
        unlink(place);
        return true;
    }
    struct stat status;
    if (stat(place, &status) == 0 && status.st_size > file->kept) {
        (void)!truncate(place, file->kept);
    }
    return file->named || replace_old_file(file);
}

/* The wait may be long, so Ctrl-\ can give the film up, in a handler within this one. */
static void await_writer(StagedFile *file)
{
    sigset_t quit;
    sigemptyset(&quit);
    sigaddset(&quit, SIGQUIT);
    pthread_sigmask(SIG_UNBLOCK, &quit, NULL);
    const bool whole = ffmpeg_wait(file->writer);
    pthread_sigmask(SIG_BLOCK, &quit, NULL);
    struct stat status;
    if (whole && stat(file->temporary, &status) == 0 && status.st_size > 0) {
        staged_file_checkpoint(file, status.st_size);
    }
}

static void settle_and_die(int number)
{
    signal_hand_to(main_thread, number);
    const bool stopped = signal_asks_to_stop(number);
    for (; newest; newest = newest->older) {
        if (newest->writer && stopped) {
            await_writer(newest);
        } else if (newest->writer) {
            ffmpeg_kill(newest->writer);
        }
        settle(newest, stopped ? ERROR_NONE : ERROR_RUNTIME);
    }
    signal(number, SIG_DFL);
    raise(number);
}

/* Every signal that would end the process, unless it is ignored, as under nohup, or is caught. */
void staged_files_catch_signals(void)
{
    static const int harmless[] = {SIGCHLD, SIGCONT, SIGTSTP, SIGTTIN, SIGTTOU, SIGURG, SIGWINCH};
    main_thread = pthread_self();
    struct sigaction action = {.sa_handler = settle_and_die};
    sigfillset(&action.sa_mask);
    sigset_t fatal = action.sa_mask;
    for (size_t i = 0; i < COUNT_OF(harmless); i++) {
        sigdelset(&fatal, harmless[i]);
    }
    for (int number = 1; number < NSIG; number++) {
        struct sigaction found;
        if (sigismember(&fatal, number) == 1 && sigaction(number, NULL, &found) == 0 &&
            found.sa_handler == SIG_DFL) {
            sigaction(number, &action, NULL);
        }
    }
}

static mode_t new_file_mode(void)
{
    const mode_t mask = umask(0);
    umask(mask);
    return (mode_t)(NEW_FILE_MODE & ~mask);
}

static int stage(const char *path, bool replaces, StagedFile **staged)
{
    const size_t path_bytes = strlen(path) + 1;
    const size_t temporary_bytes = path_bytes + strlen(TEMPORARY_NAME);
    StagedFile *file = malloc(sizeof *file + path_bytes + temporary_bytes);
    if (!file) {
        return -1;
    }
    *file = (StagedFile){
        .older = newest, .replaces = replaces, .kept = -1, .temporary = file->path + path_bytes};
    memcpy(file->path, path, path_bytes);
    const char *slash = strrchr(path, '/');
    snprintf(file->temporary, temporary_bytes, "%.*s" TEMPORARY_NAME,
             slash ? (int)(slash + 1 - path) : 0, path);
    const sigset_t before = signals_block();
    const int descriptor = mkostemp(file->temporary, O_CLOEXEC);
    if (descriptor < 0) {
        free(file);
    } else {
        *staged = newest = file;
        fchmod(descriptor, replaces ? S_IRUSR | S_IWUSR : new_file_mode());
    }
    signals_restore(&before);
    return descriptor;
}

bool follow_link(const char *path, char target[PATH_MAX])
{
    char text[PATH_MAX] = {0};
    const char *slash = strrchr(path, '/');
    return readlink(path, text, sizeof text - 1) > 0 &&
           snprintf(target, PATH_MAX, "%.*s%s",
                    slash && text[0] != '/' ? (int)(slash + 1 - path) : 0, path, text) < PATH_MAX;
}

int staged_file_create(const char *path, StagedFile **file)
{
    struct stat status;
    if (lstat(path, &status) != 0) {
        return errno == ENOENT ? stage(path, false, file) : -1;
    }
    /* Replace what a link points to, not the link, and only if we could have written to it. */
    char target[PATH_MAX];
    if (access(path, W_OK) == 0) {
        return realpath(path, target) ? stage(target, true, file) : -1;
    }
    return errno == ENOENT && follow_link(path, target) ? staged_file_create(target, file) : -1;
}

bool staged_file_checkpoint(StagedFile *file, off_t length)
{
    file->kept = length;
    if (!file->replaces && !file->named) {
        const sigset_t before = signals_block();
        file->named = rename(file->temporary, file->path) == 0;
        signals_restore(&before);
    }
    return file->replaces || file->named;
}

void staged_file_set_writer(StagedFile *file, Ffmpeg *writer)
{
    file->writer = writer;
}

bool staged_files_settle(ErrorKind outcome, Error *error)
{
    const sigset_t before = signals_block();
    bool settled = true;
    while (newest) {
        StagedFile *file = newest;
        if (!settle(file, outcome)) {
            settled = error_runtime(error, "%s: %s; the new contents are in %s", file->path,
                                    strerror(errno), file->temporary);
        }
        newest = file->older;
        free(file);
    }
    signals_restore(&before);
    return settled;
}
