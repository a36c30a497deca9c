/* The terminal's settings that pictures need changed, once the probe has shown what it is, and the
 * bytes that put them back. Nothing here reads or writes. */
#ifndef GRAVITTY_TERM_MODES_H
#define GRAVITTY_TERM_MODES_H

#include "base/buffer.h"
#include "term/capabilities.h"

/* All zeros is a terminal as it was found. */
typedef struct Modes {
    int found_registers; /* Once more have been asked for. */
    bool found_sixel_mode;
    bool pixel_mouse;
} Modes;

/* Appends the changes that are still to be made, with the questions that show their effect. */
void modes_change(Modes *modes, const Capabilities *caps, bool with_mouse, Buffer *bytes);

/* Appends the same changes again, for a terminal that has been given back meanwhile. */
void modes_repeat(const Modes *modes, Buffer *bytes);

void modes_restore(const Modes *modes, Buffer *bytes);

#endif
