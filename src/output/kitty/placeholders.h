/* Unicode placeholders: text that kitty and Ghostty replace with part of an image. tmux moves,
 * clips and scrolls them as it does any text, so the image stays in its pane. */
#ifndef GRAVITTY_OUTPUT_KITTY_PLACEHOLDERS_H
#define GRAVITTY_OUTPUT_KITTY_PLACEHOLDERS_H

#include "base/buffer.h"

/* Appends one row of the image, at the cursor. The id is from kitty_first_id, and the row is less
 * than KITTY_DIACRITICS. */
void placeholders_write_row(uint32_t id, int row, int columns, Buffer *bytes);

#endif
