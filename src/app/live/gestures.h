/* Names what the user does with the keys and the mouse, in the words that bindings use. */
#ifndef GRAVITTY_APP_LIVE_GESTURES_H
#define GRAVITTY_APP_LIVE_GESTURES_H

#include "models/action.h"
#include "term/input.h"
#include "view/camera.h"

typedef struct Pointer {
    bool seen;
    float x; /* From 0 to 1 across and down the picture. */
    float y;
    Button held;
    bool dragging; /* The left button is not, until it has moved. */
    Ray start;
} Pointer;

typedef struct Gesture {
    char key[16];
    Action action; /* With no name or tick yet. */
} Gesture;

typedef struct Gestures {
    Gesture items[4];
    size_t count;
} Gestures;

/* A mouse event that is not placed leaves the pointer where it is, which is the middle of the view
 * until it has been seen. The press of BUTTON_NONE ends a drag. */
Gestures gestures_of(Pointer *pointer, const View *view, UserInput input);

#endif
