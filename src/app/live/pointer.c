#include "app/live/pointer.h"

#include "app/live/painter.h"
#include "base/scalar.h"

/* How far from the middle of the picture, in its widths, things are put when there is no mouse. */
static const double SCATTER = 0.3;

static Ray ray_at(const Show *show, float x, float y)
{
    const View view = painter_request(show).view;
    return view_ray(&view, x, y);
}

Ray pointer_ray(const Show *show)
{
    const Pointer *pointer = &show->pointer;
    return pointer->seen ? ray_at(show, pointer->x, pointer->y) : ray_at(show, 0.5f, 0.5f);
}

Ray pointer_ray_or_any(Show *show)
{
    if (show->pointer.seen) {
        return pointer_ray(show);
    }
    const float x = (float)random_between(&show->random, 0.5 - SCATTER, 0.5 + SCATTER);
    const float y = (float)random_between(&show->random, 0.5 - SCATTER, 0.5 + SCATTER);
    return ray_at(show, x, y);
}

static void send_drag(Show *show, CommandKind kind, DragPhase phase)
{
    const Ray start = show->pointer.start;
    show_command(show, (Command){.kind = kind,
                                 .phase = phase,
                                 .start = start,
                                 .ray = phase == DRAG_BEGIN ? start : pointer_ray(show)});
}

void pointer_let_go(Show *show)
{
    Pointer *pointer = &show->pointer;
    if (pointer->held == BUTTON_MOUSE_RIGHT) {
        send_drag(show, COMMAND_THROW, DRAG_END);
    } else if (pointer->grabbing) {
        send_drag(show, COMMAND_GRAB, DRAG_END);
    }
    pointer->held = BUTTON_NONE;
    pointer->dragging = pointer->grabbing = false;
}

static void drag_left(Show *show, float dx, float dy)
{
    Pointer *pointer = &show->pointer;
    if (!pointer->dragging && show->moment->snapshot.framing.shape == STAGE_TANK) {
        pointer->grabbing = true;
        send_drag(show, COMMAND_GRAB, DRAG_BEGIN);
    }
    pointer->dragging = true;
    if (pointer->grabbing) {
        send_drag(show, COMMAND_GRAB, DRAG_MOVE);
    } else {
        camera_orbit(&show->camera, dx, dy);
    }
}

static void move_by(Show *show, float dx, float dy)
{
    const Pointer *pointer = &show->pointer;
    if (pointer->held == BUTTON_MOUSE_LEFT) {
        drag_left(show, dx, dy);
    } else if (pointer->held == BUTTON_MOUSE_MIDDLE) {
        camera_pan(&show->camera, dx, dy);
    } else if (pointer->held == BUTTON_MOUSE_RIGHT) {
        send_drag(show, COMMAND_THROW, DRAG_MOVE);
    } else {
        camera_point(&show->camera, pointer->x, pointer->y);
    }
}

static void move_to(Show *show, UserInput input)
{
    Pointer *pointer = &show->pointer;
    if (!input.placed) {
        const Capabilities *caps = terminal_capabilities(show->terminal);
        const TerminalTraits *traits = &caps->traits;
        /* For the framebuffer, the whole terminal is a touchpad. */
        const Area picture = show->painter.fb_screen
                                 ? (Area){caps->window.columns * traits->cell_width,
                                          caps->window.rows * traits->cell_height}
                                 : show->painter.layout.pixels;
        input.x *= (float)traits->cell_width / (float)max_int(picture.width, 1);
        input.y *= (float)traits->cell_height / (float)max_int(picture.height, 1);
    }
    const float x = clamp_float(input.x, 0.0f, 1.0f);
    const float y = clamp_float(input.y, 0.0f, 1.0f);
    const float dx = x - pointer->x;
    const float dy = y - pointer->y;
    const bool moved = !pointer->seen || dx != 0.0f || dy != 0.0f;
    pointer->seen = true;
    pointer->x = x;
    pointer->y = y;
    if (moved) {
        move_by(show, dx, dy);
    }
}

static void press(Show *show, Button button)
{
    show->pointer.held = button;
    show->pointer.start = pointer_ray(show);
    if (button == BUTTON_MOUSE_RIGHT) {
        send_drag(show, COMMAND_THROW, DRAG_BEGIN);
    }
}

static void release(Show *show)
{
    if (show->pointer.held == BUTTON_MOUSE_LEFT && !show->pointer.dragging) {
        show_command(show, (Command){.kind = COMMAND_ADD, .ray = pointer_ray(show)});
    }
    pointer_let_go(show);
}

void pointer_handle(Show *show, const UserInput *input)
{
    if (input->kind == INPUT_PRESS) {
        pointer_let_go(show);
    }
    move_to(show, *input);
    if (input->kind == INPUT_PRESS) {
        press(show, input->button);
    } else if (input->kind == INPUT_RELEASE && input->button == show->pointer.held) {
        release(show);
    } else if (input->kind == INPUT_WHEEL) {
        camera_zoom(&show->camera, input->button == BUTTON_WHEEL_UP ? 1.0f : -1.0f);
    }
}
