#include "term/input.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <curses.h>

#include "base/scalar.h"

struct InputDecoder {
    int feed;
    Button pressed; /* The old form does not say which is released. */
    WINDOW *pad;    /* Reading from a pad, unlike a window, does not refresh the screen. */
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
    {KEY_DC, BUTTON_DELETE, "\033[3~"},
    {KEY_BACKSPACE, BUTTON_BACKSPACE, "\177"},
    {KEY_BACKSPACE, BUTTON_BACKSPACE, "\b"},
    {KEY_ENTER, BUTTON_ENTER, "\r"},
    {KEY_ENTER, BUTTON_ENTER, "\n"},
};

/* The bits of a mouse report's first number. */
enum {
    MOUSE_BUTTON = 3, /* All ones is none, or in the old form a release. */
    MOUSE_MOVED = 32,
    MOUSE_WHEEL = 64,
    MOUSE_OTHER = ~127, /* Further buttons; or in kitty, the pointer has left the window. */
    OLD_MOUSE_BIAS = 32,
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
    *decoder = (InputDecoder){.feed = feed, .pad = pad};
    keypad(pad, TRUE);
    nodelay(pad, TRUE);
    set_escdelay(0);
    for (size_t i = 0; i < COUNT_OF(special_keys); i++) {
        define_key(special_keys[i].usual, special_keys[i].code);
    }
    return decoder;
}

void input_decoder_destroy(InputDecoder *decoder)
{
    if (decoder) {
        delwin(decoder->pad);
        free(decoder);
    }
}

typedef struct MouseReport {
    long code;
    long x; /* From 1. */
    long y;
    bool released;
} MouseReport;

/* CSI < code ; x ; y M, with m for a release; or the old CSI M and a byte for each. */
static bool read_mouse(const Sequence *sequence, MouseReport *report)
{
    const uint8_t *old = (const uint8_t *)sequence->bytes + 3;
    if (strncmp(sequence->bytes, "\033[M", 3) == 0) {
        *report = (MouseReport){old[0] - OLD_MOUSE_BIAS, old[1] - OLD_MOUSE_BIAS,
                                old[2] - OLD_MOUSE_BIAS, false};
        return true;
    }
    if (strncmp(sequence->bytes, "\033[<", 3) != 0) {
        return false;
    }
    char *rest;
    report->code = strtol(sequence->bytes + 3, &rest, 10);
    report->x = strtol(rest + (*rest == ';'), &rest, 10);
    report->y = strtol(rest + (*rest == ';'), &rest, 10);
    report->released = *rest == 'm';
    return true;
}

static bool decode_mouse(InputDecoder *decoder, MouseReport report, PixelSize units,
                         UserInput *input)
{
    const int number = (int)(report.code & MOUSE_BUTTON);
    *input = (UserInput){.x = ((float)report.x - 0.5f) / (float)units.width,
                         .y = ((float)report.y - 0.5f) / (float)units.height};
    if (report.code & MOUSE_OTHER) {
        return false;
    }
    if (report.code & MOUSE_WHEEL) {
        input->kind = INPUT_WHEEL;
        input->button = number == 0 ? BUTTON_WHEEL_UP : BUTTON_WHEEL_DOWN;
        return number <= 1 && !report.released; /* The others are sideways. */
    }
    if (report.code & MOUSE_MOVED) {
        input->kind = INPUT_MOTION;
        return true;
    }
    input->kind = report.released || number == MOUSE_BUTTON ? INPUT_RELEASE : INPUT_PRESS;
    input->button =
        number == MOUSE_BUTTON ? decoder->pressed : (Button)(BUTTON_MOUSE_LEFT + number);
    decoder->pressed = input->kind == INPUT_PRESS ? input->button : decoder->pressed;
    return true;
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

bool input_decode(InputDecoder *decoder, const Sequence *sequence, PixelSize mouse_units,
                  UserInput *input)
{
    MouseReport report;
    if (read_mouse(sequence, &report)) {
        return decode_mouse(decoder, report, mouse_units, input);
    }
    const uint8_t first = (uint8_t)sequence->bytes[0];
    if (first >= 0x80) { /* Part of a character. ncurses would strip its high bit. */
        *input = (UserInput){.kind = INPUT_KEY, .button = (Button)first};
        return true;
    }
    if (write(decoder->feed, sequence->bytes, sequence->length) < 0) {
        return false;
    }
    const int code = wgetch(decoder->pad);
    *input = (UserInput){.kind = INPUT_KEY, .button = decode_key(code, sequence)};

    /* A sequence that ncurses does not know comes back byte by byte. Those are not keys. */
    while (wgetch(decoder->pad) != ERR) {
    }
    return code != ERR;
}
