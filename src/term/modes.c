#include "term/modes.h"

/* With DECSDM set, every image goes to the top left instead of the cursor. */
#define SIXEL_AT_CURSOR "\033[?80l"
#define SIXEL_AT_CORNER "\033[?80h"
#define PIXEL_MOUSE_ON "\033[?1016h"
#define PIXEL_MOUSE_OFF "\033[?1016l"

enum {
    WANTED_REGISTERS = 256
};

void modes_change(Modes *modes, const Capabilities *caps, bool with_mouse, Buffer *bytes)
{
    const Answers *answers = &caps->answers;
    if (answers->sixel && answers->registers > 0 && answers->registers < WANTED_REGISTERS &&
        modes->found_registers == 0) {
        modes->found_registers = answers->registers;
        buffer_printf(bytes, SET_REGISTERS, WANTED_REGISTERS);
    }
    if (answers->sixel_mode && !caps->quirks.inverts_sixel_mode && !modes->found_sixel_mode) {
        modes->found_sixel_mode = true;
        buffer_append_text(bytes, SIXEL_AT_CURSOR);
    }
    PixelSize cell;
    const bool knows_cell = caps->traits.cell_is_exact || window_cell(caps->window, &cell);
    if (with_mouse && caps->quirks.pixel_mouse && knows_cell && !modes->pixel_mouse) {
        modes->pixel_mouse = true;
        buffer_append_text(bytes, PIXEL_MOUSE_ON ASK_PIXEL_MOUSE);
    }
}

void modes_repeat(const Modes *modes, Buffer *bytes)
{
    if (modes->found_registers > 0) {
        buffer_printf(bytes, SET_REGISTERS, WANTED_REGISTERS);
    }
    buffer_append_text(bytes, modes->found_sixel_mode ? SIXEL_AT_CURSOR : "");
}

void modes_restore(const Modes *modes, Buffer *bytes)
{
    if (modes->found_registers > 0) {
        buffer_printf(bytes, SET_REGISTERS, modes->found_registers);
    }
    buffer_append_text(bytes, modes->found_sixel_mode ? SIXEL_AT_CORNER : "");
    buffer_append_text(bytes, modes->pixel_mouse ? PIXEL_MOUSE_OFF : "");
}
