#include "app/live/fb_mouse.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/scalar.h"

typedef struct Packet {
    uint8_t flags;
    int8_t right;
    int8_t up;
    int8_t wheel;
} Packet;

/* By their bit in Packet.flags. */
static const Button BUTTONS[] = {BUTTON_MOUSE_LEFT, BUTTON_MOUSE_RIGHT, BUTTON_MOUSE_MIDDLE};

int fb_mouse_open_device(void)
{
    /* Setting these three sample rates asks for packets with a wheel. It affects only us. */
    static const uint8_t ASK_FOR_WHEEL[] = {0xf3, 200, 0xf3, 100, 0xf3, 80};
    const int fd = open("/dev/input/mice", O_RDWR | O_NONBLOCK | O_CLOEXEC);
    uint8_t acknowledgement = 0;
    if (fd >= 0 && (write(fd, ASK_FOR_WHEEL, sizeof ASK_FOR_WHEEL) != sizeof ASK_FOR_WHEEL ||
                    read(fd, &acknowledgement, 1) != 1)) {
        close(fd);
        return -1;
    }
    return fd;
}

FbMouse fb_mouse_at_rest(int fd)
{
    return (FbMouse){.fd = fd, .x = 0.5f, .y = 0.5f};
}

static bool tell(const FbMouse *mouse, InputKind kind, Button button, UserInput *input)
{
    *input = (UserInput){kind, button, mouse->x, mouse->y, .placed = true};
    return true;
}

/* One packet may hold a move, several buttons and the wheel; this tells the last two. */
static bool tell_pending(FbMouse *mouse, UserInput *input)
{
    for (size_t i = 0; i < COUNT_OF(BUTTONS); i++) {
        const unsigned bit = 1U << i;
        if ((mouse->buttons ^ mouse->buttons_sent) & bit) {
            mouse->buttons ^= bit;
            return tell(mouse, mouse->buttons & bit ? INPUT_PRESS : INPUT_RELEASE, BUTTONS[i],
                        input);
        }
    }
    if (mouse->notches == 0) {
        return false;
    }
    const bool down = mouse->notches > 0;
    mouse->notches += down ? -1 : 1;
    return tell(mouse, INPUT_WHEEL, down ? BUTTON_WHEEL_DOWN : BUTTON_WHEEL_UP, input);
}

bool fb_mouse_next(FbMouse *mouse, Area picture, UserInput *input)
{
    while (!tell_pending(mouse, input)) {
        Packet packet;
        if (read(mouse->fd, &packet, sizeof packet) != sizeof packet) {
            return false;
        }
        mouse->buttons_sent = packet.flags;
        mouse->notches = (int)packet.wheel;
        if (packet.right != 0 || packet.up != 0) {
            mouse->x = clamp_float(mouse->x + (float)packet.right / (float)picture.width, 0, 1);
            mouse->y = clamp_float(mouse->y - (float)packet.up / (float)picture.height, 0, 1);
            return tell(mouse, INPUT_MOTION, BUTTON_NONE, input);
        }
    }
    return true;
}
