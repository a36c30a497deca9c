#include "io/file_watch.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/scalar.h"

static bool holds_at(int descriptor, uint64_t offset, const char *bytes, size_t count)
{
    char found[WATCHED_BYTES];
    return pread(descriptor, found, count, (off_t)offset) == (ssize_t)count &&
           memcmp(found, bytes, count) == 0;
}

static bool holds_what_was_read(const FileWatch *watch, int descriptor)
{
    const size_t count = min_size(watch->length, WATCHED_BYTES);
    return holds_at(descriptor, watch->origin, watch->head, count) &&
           holds_at(descriptor, watch->origin + watch->length - count,
                    watch->tail + WATCHED_BYTES - count, count);
}

static void remember(FileWatch *watch, const char *bytes, size_t count)
{
    if (watch->length < WATCHED_BYTES) {
        memcpy(watch->head + watch->length, bytes, min_size(count, WATCHED_BYTES - watch->length));
    }
    const size_t kept = min_size(count, WATCHED_BYTES);
    memmove(watch->tail, watch->tail + kept, WATCHED_BYTES - kept);
    memcpy(watch->tail + WATCHED_BYTES - kept, bytes + count - kept, kept);
    watch->length += count;
}

static FileFate check_name(const FileWatch *watch, int descriptor)
{
    struct stat named;
    struct stat held;
    if (!watch->path || stat(watch->path, &named) != 0 || fstat(descriptor, &held) != 0 ||
        (named.st_dev == held.st_dev && named.st_ino == held.st_ino)) {
        return FILE_UNCHANGED;
    }
    const int other = open(watch->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (other < 0) {
        return FILE_REPLACED;
    }
    const bool goes_on = holds_what_was_read(watch, other) && dup2(other, descriptor) >= 0 &&
                         fcntl(descriptor, F_SETFD, FD_CLOEXEC) == 0;
    close(other);
    return goes_on ? FILE_UNCHANGED : FILE_REPLACED;
}

FileFate file_watch_check(FileWatch *watch, int descriptor, uint64_t offset, const char *bytes,
                          size_t count)
{
    if (!holds_what_was_read(watch, descriptor)) {
        return FILE_REWRITTEN;
    }
    if (offset <= watch->length && offset + count > watch->length) {
        const size_t known = watch->length - offset;
        remember(watch, bytes + known, count - known);
    }
    return count > 0 ? FILE_UNCHANGED : check_name(watch, descriptor);
}
