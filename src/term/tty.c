#include "term/tty.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/scalar.h"

enum {
    USUAL_COLUMNS = 80, /* For a serial line, which reports no size. */
    USUAL_ROWS = 24,
    MAX_COLUMNS = 1200, /* No text format then needs an image past the limit. */
    MAX_ROWS = 600,
};

bool tty_open(Tty *tty, Error *error)
{
    /* Opened anew, as O_NONBLOCK on standard output would be the shell's too. After su, only
     * /dev/tty may be opened. */
    const int flags = O_RDWR | O_NONBLOCK | O_NOCTTY | O_CLOEXEC;
    const char *name = ttyname(STDOUT_FILENO);
    *tty = (Tty){.device = name ? open(name, flags) : -1};
    if (tty->device < 0) {
        tty->device = open("/dev/tty", flags);
    }
    return tty->device >= 0 ||
           error_input(error, "there is no terminal: /dev/tty: %s", strerror(errno));
}

void tty_close(Tty *tty)
{
    close(tty->device);
    buffer_release(&tty->queue);
}

WindowSize tty_size(const Tty *tty)
{
    struct winsize size;
    if (ioctl(tty->device, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row == 0) {
        return (WindowSize){.columns = USUAL_COLUMNS, .rows = USUAL_ROWS};
    }
    return (WindowSize){min_int(size.ws_col, MAX_COLUMNS),
                        min_int(size.ws_row, MAX_ROWS),
                        {size.ws_xpixel, size.ws_ypixel}};
}

/* Turns the result of a read or write into a count. */
static size_t bytes_moved(Tty *tty, ssize_t result)
{
    tty->gone |= result == 0 || (result < 0 && errno != EAGAIN && errno != EINTR);
    return result > 0 ? (size_t)result : 0;
}

void tty_write(Tty *tty)
{
    const size_t left = tty->queue.length - tty->written;
    if (left == 0 || tty->device < 0) {
        tty_drop_queue(tty);
        return;
    }
    const size_t count =
        bytes_moved(tty, write(tty->device, tty->queue.bytes + tty->written, left));
    tty->written += count;
    if (count == left) {
        tty_drop_queue(tty);
    }
}

void tty_drop_queue(Tty *tty)
{
    tty->queue.length = 0;
    tty->written = 0;
}

size_t tty_read(Tty *tty, char *bytes, size_t room)
{
    return tty->device < 0 ? 0 : bytes_moved(tty, read(tty->device, bytes, room));
}

void tty_wait(Tty *tty, const Wakeup *wakeup, const int others[3], double deadline)
{
    struct pollfd sources[] = {
        {.fd = tty->device, .events = tty->queue.length > 0 ? POLLIN | POLLOUT : POLLIN},
        {.fd = wakeup->poll_fd, .events = POLLIN},
        {.fd = others[0], .events = POLLIN},
        {.fd = others[1], .events = POLLIN},
        {.fd = others[2], .events = POLLIN},
    };
    const double left = max_double(deadline - clock_seconds(), 0.0);
    poll(sources, COUNT_OF(sources), isinf(left) ? -1 : (int)ceil(left * 1e3));
    tty->gone |= (sources[0].revents & (POLLHUP | POLLERR | POLLNVAL)) != 0;
    if (sources[1].revents) {
        wakeup_take(wakeup, 0);
    }
}
