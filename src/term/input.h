/* Keys and the mouse. */
#ifndef GRAVITTY_TERM_INPUT_H
#define GRAVITTY_TERM_INPUT_H

#include "term/probe.h"
#include "term/sequence.h"

/* What can be pressed. Below 0x100, the key that sends that byte. */
typedef enum Button {
    BUTTON_NONE = 0,
    BUTTON_ESCAPE = '\033',
    BUTTON_OTHER_KEY = 0x100,
    BUTTON_UP,
    BUTTON_DOWN,
    BUTTON_LEFT,
    BUTTON_RIGHT,
    BUTTON_SHIFT_UP,
    BUTTON_SHIFT_DOWN,
    BUTTON_SHIFT_LEFT,
    BUTTON_SHIFT_RIGHT,
    BUTTON_SHIFT_TAB,
    BUTTON_HOME,
    BUTTON_END,
    BUTTON_PAGE_UP,
    BUTTON_PAGE_DOWN,
    BUTTON_ENTER,
    BUTTON_BACKSPACE,
    BUTTON_DELETE,
    BUTTON_MOUSE_LEFT,
    BUTTON_MOUSE_MIDDLE,
    BUTTON_MOUSE_RIGHT,
    BUTTON_WHEEL_UP,
    BUTTON_WHEEL_DOWN,
} Button;

typedef enum InputKind {
    INPUT_KEY,
    INPUT_WHEEL,
    INPUT_PRESS,
    INPUT_MOTION,
    INPUT_RELEASE,
} InputKind;

typedef struct UserInput {
    InputKind kind;
    Button button;
    /* The pointer, for all but INPUT_KEY. A terminal gives it in cells; once
     * `placed`, these run from 0 to 1 across and down the picture. */
    float x;
    float y;
    bool placed;
} UserInput;

/* Has ncurses, which must be started, read from a pipe whose other end is `feed`. It names the
 * keys, by terminfo; the mouse is decoded here, as ncurses knows nothing of pixels. */
typedef struct InputDecoder InputDecoder;

InputDecoder *input_decoder_create(int feed);
void input_decoder_destroy(InputDecoder *decoder);

/* False when the sequence means nothing. `mouse_units` is how many the terminal counts to a cell.
 */
bool input_decode(InputDecoder *decoder, const Sequence *sequence, PixelSize mouse_units,
                  UserInput *input);

#endif
