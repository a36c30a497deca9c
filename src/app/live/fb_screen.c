#include "app/live/fb_screen.h"

#include <stdlib.h>
#include <unistd.h>

#include "app/live/fb_mouse.h"
#include "app/live/fb_overlay.h"
#include "output/fb/console.h"

struct FbScreen {
    int wake_fds[2];
    FbMouse mouse;
    FbOverlay overlay;
    Buffer status;
    Buffer help;
};

FbScreen *fb_screen_open(Error *error)
{
    FbScreen *screen = calloc(1, sizeof *screen);
    if (!screen) {
        error_no_memory(error);
        return NULL;
    }
    screen->mouse = fb_mouse_at_rest(fb_mouse_open_device());
    screen->wake_fds[0] = screen->mouse.fd;
    screen->wake_fds[1] = fb_console_wake_fd();
    return screen;
}

void fb_screen_close(FbScreen *screen)
{
    if (screen) {
        close(screen->mouse.fd);
        free(screen->overlay.pixels.items);
        buffer_release(&screen->status);
        buffer_release(&screen->help);
        free(screen);
    }
}

const int *fb_screen_wake_fds(const FbScreen *screen)
{
    return screen ? screen->wake_fds : NULL;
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
