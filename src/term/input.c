#include "term/input.h"

#include <stdlib.h>
#include <unistd.h>

#include <curses.h>

#include "base/scalar.h"

struct InputDecoder {
    int feed;
    WINDOW *pad; /* Reading from a pad, unlike a window, does not refresh the screen. */
};

static const struct {
    int code;
    Button button;
    const char *usual; /* What most terminals send, though not every terminfo entry says so. */
} special_keys[] = {
    {KEY_UP, BUTTON_UP, "\033[A"},
    {KEY_DOWN, BUTTON_DOWN, "\033[B"},
    {KEY_RIGHT, BUTTON_RIGHT, "\033[C"},
    {KEY_LEFT, BUTTON_LEFT, "\033[D"},
    {KEY_SR, BUTTON_SHIFT_UP, "\033[1;2A"},
    {KEY_SF, BUTTON_SHIFT_DOWN, "\033[1;2B"},
    {KEY_SRIGHT, BUTTON_SHIFT_RIGHT, "\033[1;2C"},
    {KEY_SLEFT, BUTTON_SHIFT_LEFT, "\033[1;2D"},
    {KEY_BTAB, BUTTON_SHIFT_TAB, "\033[Z"},
    {KEY_HOME, BUTTON_HOME, "\033[H"},
    {KEY_END, BUTTON_END, "\033[F"},
    {KEY_PPAGE, BUTTON_PAGE_UP, "\033[5~"},
    {KEY_NPAGE, BUTTON_PAGE_DOWN, "\033[6~"},
};

static const struct {
    mmask_t mask;
    InputKind kind;
    Button button;
} mouse_events[] = {
    {BUTTON1_PRESSED, INPUT_PRESS, BUTTON_MOUSE_LEFT},
    {BUTTON2_PRESSED, INPUT_PRESS, BUTTON_MOUSE_MIDDLE},
    {BUTTON3_PRESSED, INPUT_PRESS, BUTTON_MOUSE_RIGHT},
    {BUTTON1_RELEASED, INPUT_RELEASE, BUTTON_MOUSE_LEFT},
    {BUTTON2_RELEASED, INPUT_RELEASE, BUTTON_MOUSE_MIDDLE},
    {BUTTON3_RELEASED, INPUT_RELEASE, BUTTON_MOUSE_RIGHT},
    {BUTTON4_PRESSED, INPUT_WHEEL, BUTTON_WHEEL_UP},
    {BUTTON5_PRESSED, INPUT_WHEEL, BUTTON_WHEEL_DOWN},
    {REPORT_MOUSE_POSITION, INPUT_MOTION, BUTTON_NONE},
};

InputDecoder *input_decoder_create(int feed)
{
    InputDecoder *decoder = malloc(sizeof *decoder);
    WINDOW *pad = newpad(1, 1);
    if (!decoder || !pad) {
        free(decoder);
        delwin(pad);
        return NULL;
    }
    *decoder = (InputDecoder){feed, pad};
    keypad(pad, TRUE);
    nodelay(pad, TRUE);
    set_escdelay(0);
    for (size_t i = 0; i < COUNT_OF(special_keys); i++) {
        define_key(special_keys[i].usual, special_keys[i].code);
    }
    mousemask(ALL_MOUSE_EVENTS | REPORT_MOUSE_POSITION, NULL);
    mouseinterval(0);
    return decoder;
}

void input_decoder_destroy(InputDecoder *decoder)
{
    if (decoder) {
        delwin(decoder->pad);
        free(decoder);
    }
}

static bool decode_mouse(UserInput *input)
{
    MEVENT event;
    if (getmouse(&event) != OK) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(mouse_events); i++) {
        if (event.bstate & mouse_events[i].mask) {
            *input = (UserInput){.kind = mouse_events[i].kind,
                                 .button = mouse_events[i].button,
                                 .x = (float)event.x + 0.5f,
                                 .y = (float)event.y + 0.5f};
            return true;
        }
    }
    return false;
}

static Button decode_key(int code, const Sequence *sequence)
{
    for (size_t i = 0; i < COUNT_OF(special_keys); i++) {
        if (special_keys[i].code == code) {
            return special_keys[i].button;
        }
    }
    return sequence->length == 1 && code < KEY_MIN ? (Button)code : BUTTON_OTHER_KEY;
}

bool input_decode(InputDecoder *decoder, const Sequence *sequence, UserInput *input)
{
    if (write(decoder->feed, sequence->bytes, sequence->length) < 0) {
        return false;
    }
    const int code = wgetch(decoder->pad);
    *input = (UserInput){.kind = INPUT_KEY, .button = decode_key(code, sequence)};
    const bool meant = code == KEY_MOUSE ? decode_mouse(input) : code != ERR;

    /* A sequence that ncurses does not know comes back byte by byte. Those are not keys. */
    while (wgetch(decoder->pad) != ERR) {
    }
    return meant;
}
