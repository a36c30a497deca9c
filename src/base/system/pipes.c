#include "base/system/pipes.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

bool pipe_open(int ends[2], int flags)
{
    if (pipe(ends) != 0) {
        return false;
    }
    for (int i = 0; i < 2; i++) {
        fcntl(ends[i], F_SETFD, FD_CLOEXEC);
        fcntl(ends[i], F_SETFL, flags);
    }
    return true;
}

bool wakeup_open(Wakeup *wakeup)
{
    int ends[2];
    const bool opened = pipe_open(ends, O_NONBLOCK);
    *wakeup = opened ? (Wakeup){ends[0], ends[1]} : WAKEUP_CLOSED;
    return opened;
}

void wakeup_close(Wakeup *wakeup)
{
    if (wakeup->poll_fd >= 0) {
        close(wakeup->wake_fd);
        close(wakeup->poll_fd);
    }
    *wakeup = WAKEUP_CLOSED;
}

void wakeup_send(int wake_fd)
{
    const int saved_errno = errno;
    (void)!write(wake_fd, "", 1); /* A pipe that is full will wake its reader anyway. */
    errno = saved_errno;
}

bool wakeup_take(const Wakeup *wakeup, int milliseconds)
{
    if (milliseconds != 0) {
        poll(&(struct pollfd){.fd = wakeup->poll_fd, .events = POLLIN}, 1, milliseconds);
    }
    char bytes[256];
    ssize_t count;
    bool sent = false;
    do {
        count = read(wakeup->poll_fd, bytes, sizeof bytes);
        sent |= count > 0;
    } while (count == (ssize_t)sizeof bytes);
    return sent;
}
