#include "app/live/fb_screen.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "app/live/fb_mouse.h"
#include "app/live/fb_overlay.h"
#include "output/fb/console.h"

struct FbScreen {
    int wake_fd; /* An epoll set of the mice and the console's wake fd. */
    FbMouse mouse;
    FbOverlay overlay;
    Buffer status;
    Buffer help;
};

static bool watch(const FbScreen *screen, int fd)
{
    return fd < 0 || epoll_ctl(screen->wake_fd, EPOLL_CTL_ADD, fd,
                               &(struct epoll_event){.events = EPOLLIN}) == 0;
}

FbScreen *fb_screen_open(Error *error)
{
    FbScreen *screen = calloc(1, sizeof *screen);
    if (!screen) {
        error_no_memory(error);
        return NULL;
    }
    screen->mouse = fb_mouse_at_rest(fb_mouse_open_device());
    screen->wake_fd = epoll_create1(EPOLL_CLOEXEC);
    if (!watch(screen, fb_console_wake_fd()) || !watch(screen, screen->mouse.fd)) {
        error_runtime(error, "cannot watch the console: %s", strerror(errno));
        fb_screen_close(screen);
        return NULL;
    }
    return screen;
}

void fb_screen_close(FbScreen *screen)
{
    if (screen) {
        close(screen->wake_fd);
        close(screen->mouse.fd);
        free(screen->overlay.pixels.items);
        buffer_release(&screen->status);
        buffer_release(&screen->help);
        free(screen);
    }
}

int fb_screen_wake_fd(const FbScreen *screen)
{
    return screen ? screen->wake_fd : -1;
}

/* A console that is only watched does not say when it comes back, so the frames must go on. */
bool fb_screen_is_hidden(const FbScreen *screen)
{
    return screen && fb_console_is_held() && !fb_console_is_shown();
}

bool fb_screen_next_input(FbScreen *screen, Area picture, UserInput *input)
{
    while (screen && fb_mouse_next(&screen->mouse, picture, input)) {
        if (fb_console_is_shown()) {
            return true;
        }
    }
    return false;
}

const Image *fb_screen_mark(FbScreen *screen, const Caption *caption, const Pointer *pointer,
                            const Image *picture, Error *error)
{
    buffer_clear(&screen->status);
    buffer_clear(&screen->help);
    caption_write(caption, &screen->status, &screen->help);
    const FbMarks marks = {
        .status = (const char *)screen->status.bytes,
        .help = (const char *)screen->help.bytes,
        .pointer = pointer && pointer->seen,
        .pointer_x = pointer ? pointer->x : 0.0f,
        .pointer_y = pointer ? pointer->y : 0.0f,
    };
    const bool has_text = !screen->status.failed && !screen->help.failed;
    const Image *marked = has_text ? fb_overlay_draw(&screen->overlay, picture, &marks) : NULL;
    if (!marked) {
        error_no_memory(error);
    }
    return marked;
}

void fb_screen_locate(const FbScreen *screen, UserInput *input)
{
    fb_overlay_locate(&screen->overlay, &input->x, &input->y);
}
