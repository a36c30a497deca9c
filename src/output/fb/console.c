#include "output/fb/console.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/kd.h>
#include <linux/major.h>
#include <linux/vt.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "base/system/pipes.h"

enum {
    SWITCH_SIGNAL = SIGUSR1, /* The kernel sends it before a switch away, and after one back. */
    NO_CONSOLE = 0,
};

/* Holds a name such as "tty2"; anyone may read it. */
static const char ACTIVE_CONSOLE[] = "/sys/class/tty/tty0/active";

/* Signal handlers need these. */
static struct {
    volatile sig_atomic_t held;
    int tty;
    Wakeup wakeup;
    int number;
    struct sigaction old_action;
} console = {.tty = -1, .wakeup = {-1, -1}};

static int number_of(int tty)
{
    unsigned device = 0;
    const bool is_virtual = ioctl(tty, TIOCGDEV, &device) == 0 && major(device) == TTY_MAJOR &&
                            minor(device) <= MAX_NR_CONSOLES;
    return is_virtual ? (int)minor(device) : NO_CONSOLE;
}

static int open_tty(const char *path)
{
    return open(path, O_WRONLY | O_NOCTTY | O_CLOEXEC);
}

/* -1 unless our controlling terminal is a virtual console. */
static int open_own_console(void)
{
    const int tty = open_tty("/dev/tty");
    if (tty >= 0 && number_of(tty) == NO_CONSOLE) {
        close(tty);
        return -1;
    }
    return tty;
}

static int active_number(void)
{
    struct vt_stat state;
    if (console.held && ioctl(console.tty, VT_GETSTATE, &state) == 0) {
        return state.v_active;
    }
    char name[16] = {0};
    const int file = open(ACTIVE_CONSOLE, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return NO_CONSOLE;
    }
    const bool known = read(file, name, sizeof name - 1) > 0;
    close(file);
    return known ? (int)strtol(name + strlen("tty"), NULL, 10) : NO_CONSOLE;
}

static void on_switch(int signal_number)
{
    (void)signal_number;
    wakeup_send(console.wakeup.wake_fd);
}

/* The kernel lets only the console's own session, or root, do this. */
static void try_to_hold(void)
{
    const struct vt_mode ask_first = {VT_PROCESS, .relsig = SWITCH_SIGNAL, .acqsig = SWITCH_SIGNAL};
    console.held = true;
    if (ioctl(console.tty, VT_SETMODE, &ask_first) != 0 ||
        ioctl(console.tty, KDSETMODE, KD_GRAPHICS) != 0) {
        fb_console_restore();
    }
}

static bool shows_graphics(int tty)
{
    int mode = KD_TEXT;
    return ioctl(tty, KDGETMODE, &mode) == 0 && mode == KD_GRAPHICS;
}

bool fb_console_take(Error *error)
{
    if (!wakeup_open(&console.wakeup)) {
        return error_runtime(error, "cannot watch the console: %s", strerror(errno));
    }
    const struct sigaction action = {.sa_handler = on_switch, .sa_flags = SA_RESTART};
    sigaction(SWITCH_SIGNAL, &action, &console.old_action);

    const int own = open_own_console();
    console.tty = own >= 0 ? own : open_tty("/dev/tty0"); /* That is whichever is in view. */
    console.number = console.tty >= 0 ? number_of(console.tty) : active_number();
    if (own < 0 && shows_graphics(console.tty)) {
        fb_console_give_back();
        return error_input(error,
                           "another program is drawing on console %d; "
                           "end it, or show a text console with chvt",
                           console.number);
    }
    try_to_hold();
    return true;
}

bool fb_console_is_held(void)
{
    return console.held;
}

int fb_console_wake_fd(void)
{
    return console.wakeup.poll_fd;
}

bool fb_console_serve(void)
{
    if (!wakeup_take(&console.wakeup, 0)) {
        return false;
    }
    ioctl(console.tty, VT_RELDISP, 1); /* After a switch back none waits, and this fails. */
    return true;
}

bool fb_console_is_shown(void)
{
    return active_number() == console.number;
}

void fb_console_restore(void)
{
    if (console.held) {
        ioctl(console.tty, KDSETMODE, KD_TEXT);
        ioctl(console.tty, VT_SETMODE, &(struct vt_mode){.mode = VT_AUTO});
        console.held = false;
    }
}

void fb_console_give_back(void)
{
    fb_console_restore();
    sigaction(SWITCH_SIGNAL, &console.old_action, NULL);
    wakeup_close(&console.wakeup);
    if (console.tty >= 0) {
        close(console.tty);
    }
    console.tty = -1;
}
