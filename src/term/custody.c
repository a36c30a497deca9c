#include "term/custody.h"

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

#define END_STRING "\033\\"

/* Nothing else asks for the cursor's place, so that reply is the last of all. */
#define ASK_CURSOR "\033[6n"

/* Seconds to wait for room to write, and for the last reply: from a terminal that may be at the
 * end of a slow link, and from one that has never answered or when the process is dying. */
static const double ROOM_PATIENCE = 0.2;
static const double LONG_PATIENCE = 5.0;
static const double SHORT_PATIENCE = 0.3;

static const int watched[] = {SIGINT,  SIGTERM, SIGHUP,  SIGTSTP, SIGWINCH, SIGCONT,
                              SIGQUIT, SIGSEGV, SIGBUS,  SIGFPE,  SIGILL,   SIGABRT,
                              SIGPIPE, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU,  SIGXFSZ};

typedef enum Stage {
    STAGE_FREE,
    STAGE_HELD,
    STAGE_LEAVING, /* The farewell is said. */
} Stage;

/* The handler shares this with the main thread, which changes the plain fields only with signals
 * blocked. All that the handler calls is async-signal-safe. */
static struct {
    int tty;
    int bell;
    pthread_t main_thread;
    struct termios found_modes;
    struct termios our_modes;
    struct sigaction found_actions[COUNT_OF(watched)];
    char farewell[512];
    size_t farewell_length;
    bool answers;
    void (*rescue)(void);

    _Atomic Stage stage;
    atomic_int ending;
    atomic_bool suspend;
    atomic_bool resized;
} custody;

static sigset_t block_signals(void)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    return before;
}

/* False at the deadline, or when the terminal has gone. */
static bool await(short event, double deadline)
{
    struct pollfd tty = {.fd = custody.tty, .events = event};
    int ready;
    if (custody.tty < 0) {
        return false;
    }
    do {
        const double left = deadline - clock_seconds();
        ready = left > 0.0 ? poll(&tty, 1, (int)(left * 1e3) + 1) : 0;
    } while (ready < 0 && errno == EINTR);
    return ready > 0 && tty.revents == event;
}

static bool say_farewell(void)
{
    const double deadline = clock_seconds() + ROOM_PATIENCE;
    size_t said = 0;
    do {
        const ssize_t written =
            write(custody.tty, custody.farewell + said, custody.farewell_length - said);
        said += written > 0 ? (size_t)written : 0;
    } while (said < custody.farewell_length && await(POLLOUT, deadline));
    return said == custody.farewell_length;
}

static void swallow_replies(double patience)
{
    const double deadline = clock_seconds() + patience;
    char previous = 0;
    char byte;
    while (await(POLLIN, deadline) && read(custody.tty, &byte, 1) == 1) {
        if (byte == 'R' && previous >= '0' && previous <= '9') {
            return;
        }
        previous = byte;
    }
}

static void give_back(double patience)
{
    const sigset_t before = block_signals();
    if (custody.rescue) {
        custody.rescue();
    }
    const bool owed = atomic_exchange(&custody.stage, STAGE_LEAVING) == STAGE_HELD;
    if (owed && !say_farewell()) {
        tcflush(custody.tty, TCOFLUSH); /* What blocks the way is a frame that nobody wants. */
        say_farewell();
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);

    swallow_replies(patience);

    block_signals();
    tcflush(custody.tty, TCIFLUSH);
    tcsetattr(custody.tty, TCSANOW, &custody.found_modes);
    for (size_t i = 0; i < COUNT_OF(watched); i++) {
        sigaction(watched[i], &custody.found_actions[i], NULL);
    }
    custody.stage = STAGE_FREE;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static void die_of(int number)
{
    /* Only the main thread writes frames, so only it can be sure of having the last word. */
    if (!pthread_equal(pthread_self(), custody.main_thread)) {
        pthread_kill(custody.main_thread, number);
        for (;;) {
            pause();
        }
    }
    give_back(SHORT_PATIENCE);
    raise(number);
}

static void handle(int number)
{
    const int saved_errno = errno;
    const bool asks_to_end = number == SIGINT || number == SIGTERM || number == SIGHUP;
    if (number == SIGTSTP) {
        custody.suspend = true;
    } else if (number == SIGWINCH) {
        custody.resized = true;
    } else if (number == SIGCONT) { /* After SIGSTOP, a shell has had the terminal. */
        tcsetattr(custody.tty, TCSANOW, &custody.our_modes);
        custody.resized = true;
    } else if (asks_to_end && !custody.ending && custody.stage == STAGE_HELD) {
        custody.ending = number;
    } else {
        die_of(number);
    }
    const uint64_t ring = 1;
    (void)!write(custody.bell, &ring, sizeof ring);
    errno = saved_errno;
}

/* Keys arrive one by one and unseen, and output is left alone. Ctrl-C stays a signal, so that it
 * works in the middle of a slow frame, but must not cut a sequence short by flushing. */
static struct termios modes_for_show(struct termios modes)
{
    modes.c_iflag &= ~(tcflag_t)(IXON | ICRNL | INLCR | IGNCR | ISTRIP);
    modes.c_oflag &= ~(tcflag_t)OPOST;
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
        sigaction(watched[i], NULL, &custody.found_actions[i]);
        if (custody.found_actions[i].sa_handler != SIG_IGN) {
            sigaction(watched[i], &action, NULL);
        }
    }
}

bool custody_take(int tty, int bell, Error *error)
{
    /* A background job stops at this, and so does not take the shell's modes for the user's. */
    if (tty >= 0 && (tcdrain(tty) != 0 || tcgetattr(tty, &custody.found_modes) != 0)) {
        return error_runtime(error, "cannot use the terminal: %s", strerror(errno));
    }
    const sigset_t before = block_signals();
    custody.suspend = false; /* A second Ctrl-Z may have come while the first was obeyed. */
    custody.tty = tty;
    custody.bell = bell;
    custody.main_thread = pthread_self();
    custody.our_modes = modes_for_show(custody.found_modes);
    custody_set_farewell(&(Buffer){0}, false);
    watch_signals();
    tcsetattr(tty, TCSANOW, &custody.our_modes);
    custody.stage = STAGE_HELD;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return true;
}

static void add_to_farewell(const void *bytes, size_t length)
{
    assert(custody.farewell_length + length <= sizeof custody.farewell);
    if (length > 0) {
        memcpy(custody.farewell + custody.farewell_length, bytes, length);
        custody.farewell_length += length;
    }
}

void custody_set_farewell(const Buffer *farewell, bool answers)
{
    const sigset_t before = block_signals();
    custody.farewell_length = 0;
    add_to_farewell(END_STRING, strlen(END_STRING));
    add_to_farewell(farewell->bytes, farewell->length);
    add_to_farewell(ASK_CURSOR, strlen(ASK_CURSOR));
    custody.answers = answers;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void custody_set_rescue(void (*rescue)(void))
{
    const sigset_t before = block_signals();
    custody.rescue = rescue;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

Notices custody_notices(void)
{
    return (Notices){.ending = custody.ending,
                     .suspend = atomic_exchange(&custody.suspend, false),
                     .resized = atomic_exchange(&custody.resized, false)};
}

void custody_give_back(void)
{
    if (custody.stage == STAGE_HELD) {
        give_back(custody.answers ? LONG_PATIENCE : SHORT_PATIENCE);
    }
}
