#include "term/tty_guard.h"

#include <assert.h>
#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/scalar.h"
#include "base/system/pipes.h"
#include "base/system/signals.h"
#include "term/kitty.h"

#define END_STRING "\033\\"

/* Nothing else asks for the cursor's place, so that reply is the last of all. */
#define ASK_CURSOR "\033[6n"

/* Seconds to wait for room to write, and for the last reply: from a terminal that may be at the
 * end of a slow link, and from one that has never answered or when the process is dying. */
static const double ROOM_TIMEOUT = 0.2;
static const double LONG_TIMEOUT = 5.0;
static const double SHORT_TIMEOUT = 0.3;

static const int watched[] = {
    SIGINT,  SIGTERM, SIGHUP,  SIGTSTP, SIGWINCH, SIGCONT, SIGQUIT,   SIGSEGV,
    SIGBUS,  SIGFPE,  SIGILL,  SIGABRT, SIGPIPE,  SIGALRM, SIGUSR1,   SIGUSR2,
    SIGXCPU, SIGXFSZ, SIGTRAP, SIGSYS,  SIGIO,    SIGPROF, SIGVTALRM,
#ifdef SIGPWR
    SIGPWR,
#endif
};

typedef enum Stage {
    STAGE_FREE,
    STAGE_HELD,
    STAGE_LEAVING, /* The restore sequence has been sent. */
} Stage;

/* The handler shares this with the main thread, which changes the plain fields only with signals
 * blocked. All that the handler calls is async-signal-safe. */
static struct {
    int tty;
    int wake_fd;
    pthread_t main_thread;
    struct termios found_modes;
    struct termios our_modes;
    struct sigaction found_actions[COUNT_OF(watched)];
    char restore_sequence[2048];
    size_t restore_length;
    bool answers;
    void (*cleanup)(void);

    _Atomic Stage stage;
    atomic_int ending;
    atomic_bool suspend;
    atomic_bool resized;
} guard;

/* False at the deadline, or when the terminal has gone. */
static bool await(short event, double deadline)
{
    struct pollfd tty = {.fd = guard.tty, .events = event};
    int ready;
    if (guard.tty < 0) {
        return false;
    }
    do {
        const double left = deadline - clock_seconds();
        ready = left > 0.0 ? poll(&tty, 1, (int)(left * 1e3) + 1) : 0;
    } while (ready < 0 && errno == EINTR);
    return ready > 0 && tty.revents == event;
}

static bool send_restore_sequence(void)
{
    const double deadline = clock_seconds() + ROOM_TIMEOUT;
    size_t said = 0;
    do {
        const ssize_t written =
            write(guard.tty, guard.restore_sequence + said, guard.restore_length - said);
        said += written > 0 ? (size_t)written : 0;
    } while (said < guard.restore_length && await(POLLOUT, deadline));
    return said == guard.restore_length;
}

static void drain_replies(double timeout)
{
    const double deadline = clock_seconds() + timeout;
    char previous = 0;
    char byte;
    while (await(POLLIN, deadline) && read(guard.tty, &byte, 1) == 1) {
        if (byte == 'R' && previous >= '0' && previous <= '9') {
            return;
        }
        previous = byte;
    }
}

static void release(double timeout)
{
    const sigset_t before = signals_block();
    if (guard.cleanup) {
        guard.cleanup();
    }
    const bool owed = atomic_exchange(&guard.stage, STAGE_LEAVING) == STAGE_HELD;
    if (owed && !send_restore_sequence()) {
        tcflush(guard.tty, TCOFLUSH); /* What blocks the way is a frame that nobody wants. */
        send_restore_sequence();
    }
    signals_restore(&before);

    drain_replies(timeout);

    signals_block();
    kitty_unshare();
    tcflush(guard.tty, TCIFLUSH);
    tcsetattr(guard.tty, TCSANOW, &guard.found_modes);
    for (size_t i = 0; i < COUNT_OF(watched); i++) {
        sigaction(watched[i], &guard.found_actions[i], NULL);
    }
    guard.stage = STAGE_FREE;
    signals_restore(&before);
}

static void die_of(int number)
{
    /* Only the main thread writes frames, so only it can be sure of having the last word. */
    signal_hand_to(guard.main_thread, number);
    release(SHORT_TIMEOUT);
    raise(number);
}

static void handle(int number)
{
    const int saved_errno = errno;
    if (number == SIGTSTP) {
        guard.suspend = true;
    } else if (number == SIGWINCH) {
        guard.resized = true;
    } else if (number == SIGCONT) { /* After SIGSTOP, a shell has had the terminal. */
        tcsetattr(guard.tty, TCSANOW, &guard.our_modes);
        guard.resized = true;
    } else if (signal_asks_to_stop(number) && !guard.ending && guard.stage == STAGE_HELD) {
        guard.ending = number;
    } else {
        die_of(number);
    }
    wakeup_send(guard.wake_fd);
    errno = saved_errno;
}

/* Keys arrive one by one and unseen, and output is left alone. Ctrl-C stays a signal, so that it
 * works in the middle of a slow frame, but must not cut a sequence short by flushing. */
static struct termios modes_for_show(struct termios modes, bool raw_output)
{
    modes.c_iflag &= ~(tcflag_t)(IXON | ICRNL | INLCR | IGNCR | ISTRIP);
    modes.c_oflag &= ~(tcflag_t)(raw_output ? OPOST : 0);
    modes.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ECHONL | IEXTEN);
    modes.c_lflag |= ISIG | NOFLSH;
    modes.c_cc[VMIN] = 1;
    modes.c_cc[VTIME] = 0;
    return modes;
}

static void watch_signals(void)
{
    struct sigaction action = {.sa_handler = handle, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < COUNT_OF(watched); i++) {
        sigaction(watched[i], NULL, &guard.found_actions[i]);
        if (guard.found_actions[i].sa_handler != SIG_IGN) {
            sigaction(watched[i], &action, NULL);
        }
    }
}

bool tty_guard_acquire(int tty, int wake_fd, bool raw_output, Error *error)
{
    /* A background job stops at this, and so does not take the shell's modes for the user's. */
    if (tty >= 0 && (tcdrain(tty) != 0 || tcgetattr(tty, &guard.found_modes) != 0)) {
        return error_runtime(error, "cannot use the terminal: %s", strerror(errno));
    }
    const sigset_t before = signals_block();
    guard.suspend = false; /* A second Ctrl-Z may have come while the first was obeyed. */
    guard.tty = tty;
    guard.wake_fd = wake_fd;
    guard.main_thread = pthread_self();
    guard.our_modes = modes_for_show(guard.found_modes, raw_output);
    tty_guard_set_restore_sequence(&(Buffer){0}, false);
    watch_signals();
    tcsetattr(tty, TCSANOW, &guard.our_modes);
    guard.stage = STAGE_HELD;
    signals_restore(&before);
    return true;
}

static void add_to_restore_sequence(const void *bytes, size_t length)
{
    assert(guard.restore_length + length <= sizeof guard.restore_sequence);
    if (length > 0) {
        memcpy(guard.restore_sequence + guard.restore_length, bytes, length);
        guard.restore_length += length;
    }
}

void tty_guard_set_restore_sequence(const Buffer *restore_sequence, bool answers)
{
    const sigset_t before = signals_block();
    guard.restore_length = 0;
    add_to_restore_sequence(END_STRING, strlen(END_STRING));
    add_to_restore_sequence(restore_sequence->bytes, restore_sequence->length);
    add_to_restore_sequence(ASK_CURSOR, strlen(ASK_CURSOR));
    guard.answers = answers;
    signals_restore(&before);
}

void tty_guard_set_cleanup(void (*cleanup)(void))
{
    const sigset_t before = signals_block();
    guard.cleanup = cleanup;
    signals_restore(&before);
}

PendingSignals tty_guard_signals(void)
{
    return (PendingSignals){.ending = guard.ending,
                            .suspend = atomic_exchange(&guard.suspend, false),
                            .resized = atomic_exchange(&guard.resized, false)};
}

void tty_guard_release(void)
{
    if (guard.stage == STAGE_HELD) {
        release(guard.answers ? LONG_TIMEOUT : SHORT_TIMEOUT);
    }
}
