#include "app/live/gestures.h"

#include <stdio.h>

#include "base/scalar.h"

/* An arrow key stands for a drag across this share of the window. */
#define ARROW 0.04f

/* Any other key goes by its character, or is "0-9". The mouse also gives "Click" and "Pointer". */
static const struct {
    const char *name;
    float x;
    float y;
} named_buttons[] = {
    ['\003'] = {.name = "Ctrl-C"},
    ['\t'] = {.name = "Tab"},
    ['\f'] = {.name = "Ctrl-L"},
    [' '] = {.name = "Space"},
    [BUTTON_ESCAPE] = {.name = "Escape"},
    [BUTTON_OTHER_KEY] = {.name = "Other"},
    [BUTTON_UP] = {"Arrows", 0, -ARROW},
    [BUTTON_DOWN] = {"Arrows", 0, ARROW},
    [BUTTON_LEFT] = {"Arrows", -ARROW, 0},
    [BUTTON_RIGHT] = {"Arrows", ARROW, 0},
    [BUTTON_SHIFT_UP] = {"Shift-arrows", 0, -ARROW},
    [BUTTON_SHIFT_DOWN] = {"Shift-arrows", 0, ARROW},
    [BUTTON_SHIFT_LEFT] = {"Shift-arrows", -ARROW, 0},
    [BUTTON_SHIFT_RIGHT] = {"Shift-arrows", ARROW, 0},
    [BUTTON_SHIFT_TAB] = {.name = "Shift-Tab"},
    [BUTTON_HOME] = {.name = "Home"},
    [BUTTON_END] = {.name = "End"},
    [BUTTON_PAGE_UP] = {.name = "Page Up"},
    [BUTTON_PAGE_DOWN] = {.name = "Page Down"},
    [BUTTON_ENTER] = {.name = "Enter"},
    [BUTTON_BACKSPACE] = {.name = "Backspace"},
    [BUTTON_DELETE] = {.name = "Delete"},
    [BUTTON_MOUSE_LEFT] = {.name = "Drag"},
    [BUTTON_MOUSE_MIDDLE] = {.name = "Middle-drag"},
    [BUTTON_MOUSE_RIGHT] = {.name = "Right-drag"},
    [BUTTON_WHEEL_UP] = {.name = "Wheel up"},
    [BUTTON_WHEEL_DOWN] = {.name = "Wheel down"},
};

static void add(Gestures *gestures, const char *key, Action action)
{
    Gesture *gesture = &gestures->items[gestures->count++];
    snprintf(gesture->key, sizeof gesture->key, "%s", key);
    gesture->action = action;
}

static Ray ray_under(const Pointer *pointer, const View *view)
{
    return pointer->seen ? view_ray(view, pointer->x, pointer->y) : view_ray(view, 0.5f, 0.5f);
}

static void press_key(Gestures *gestures, Button button, Ray ray)
{
    const char *name = named_buttons[button].name;
    const bool is_digit = button >= '0' && button <= '9';
    const char character[] = {(char)button, '\0'};
    add(gestures,
        name       ? name
        : is_digit ? "0-9"
                   : character,
        (Action){.amount = is_digit ? (button - '0') / 10.0 : 0.0,
                 .ray = ray,
                 .x = named_buttons[button].x,
                 .y = named_buttons[button].y});
}

static void drag(Gestures *gestures, Pointer *pointer, Action action)
{
    action.start = pointer->start;
    pointer->dragging = action.phase != DRAG_END;
    add(gestures, named_buttons[pointer->held].name, action);
}

static void let_go(Gestures *gestures, Pointer *pointer, const View *view)
{
    if (pointer->dragging) {
        drag(gestures, pointer, (Action){.phase = DRAG_END, .ray = ray_under(pointer, view)});
    }
    pointer->held = BUTTON_NONE;
}

static void move_to(Gestures *gestures, Pointer *pointer, const View *view, float x, float y)
{
    const Action move = {
        .phase = DRAG_MOVE, .ray = view_ray(view, x, y), .x = x - pointer->x, .y = y - pointer->y};
    if (pointer->seen && move.x == 0.0f && move.y == 0.0f) {
        return;
    }
    pointer->seen = true;
    pointer->x = x;
    pointer->y = y;
    if (pointer->held == BUTTON_NONE) {
        add(gestures, "Pointer", (Action){.ray = move.ray, .x = x, .y = y});
        return;
    }
    if (!pointer->dragging) {
        drag(gestures, pointer, (Action){.phase = DRAG_BEGIN, .ray = pointer->start});
    }
    drag(gestures, pointer, move);
}

Gestures gestures_of(Pointer *pointer, const View *view, UserInput input)
{
    Gestures gestures = {0};
    if (input.kind == INPUT_PRESS) {
        let_go(&gestures, pointer, view);
    }
    if (input.kind != INPUT_KEY && input.placed) {
        move_to(&gestures, pointer, view, clamp_float(input.x, 0.0f, 1.0f),
                clamp_float(input.y, 0.0f, 1.0f));
    }
    const Ray ray = ray_under(pointer, view);
    if (input.kind == INPUT_KEY || input.kind == INPUT_WHEEL) {
        press_key(&gestures, input.button, ray);
        if (input.kind == INPUT_WHEEL && pointer->seen) {
            gestures.items[gestures.count - 1].action.x = pointer->x - 0.5f;
            gestures.items[gestures.count - 1].action.y = pointer->y - 0.5f;
        }
    } else if (input.kind == INPUT_PRESS && input.button != BUTTON_NONE) {
        pointer->held = input.button;
        pointer->start = ray;
        if (input.button != BUTTON_MOUSE_LEFT) {
            drag(&gestures, pointer, (Action){.phase = DRAG_BEGIN, .ray = ray});
        }
    } else if (input.kind == INPUT_RELEASE && input.button == pointer->held) {
        if (pointer->held == BUTTON_MOUSE_LEFT && !pointer->dragging) {
            add(&gestures, "Click", (Action){.ray = ray});
        }
        let_go(&gestures, pointer, view);
    }
    return gestures;
}
