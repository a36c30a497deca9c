#include "output/kitty/placeholders.h"

#include "term/kitty.h"

#define PLACEHOLDER "\U0010EEEE"

/* The start of the protocol's table of combining marks, each of which stands for its index. */
static const char *const DIACRITICS[KITTY_DIACRITICS] = {
    "\u0305", "\u030D", "\u030E", "\u0310", "\u0312", "\u033D", "\u033E", "\u033F", "\u0346",
    "\u034A", "\u034B", "\u034C", "\u0350", "\u0351", "\u0352", "\u0357", "\u035B", "\u0363",
    "\u0364", "\u0365", "\u0366", "\u0367", "\u0368", "\u0369", "\u036A", "\u036B", "\u036C",
    "\u036D", "\u036E", "\u036F", "\u0483", "\u0484", "\u0485", "\u0486", "\u0487", "\u0592",
    "\u0593", "\u0594", "\u0595", "\u0597", "\u0598", "\u0599", "\u059C", "\u059D", "\u059E",
    "\u059F", "\u05A0", "\u05A1", "\u05A8", "\u05A9", "\u05AB", "\u05AC", "\u05AF", "\u05C4",
    "\u0610", "\u0611", "\u0612", "\u0613", "\u0614", "\u0615", "\u0616", "\u0617", "\u0657",
    "\u0658", "\u0659", "\u065A", "\u065B", "\u065D", "\u065E", "\u06D6", "\u06D7", "\u06D8",
    "\u06D9", "\u06DA", "\u06DB", "\u06DC", "\u06DF", "\u06E0", "\u06E1", "\u06E2", "\u06E4",
    "\u06E7", "\u06E8", "\u06EB", "\u06EC", "\u0730", "\u0732", "\u0733", "\u0735", "\u0736",
    "\u073A", "\u073D", "\u073F", "\u0740", "\u0741", "\u0743", "\u0745", "\u0747", "\u0749",
    "\u074A", "\u07EB", "\u07EC", "\u07ED", "\u07EE", "\u07EF", "\u07F0", "\u07F1", "\u07F3",
    "\u0816", "\u0817", "\u0818", "\u0819", "\u081B", "\u081C", "\u081D", "\u081E", "\u081F",
    "\u0820", "\u0821", "\u0822", "\u0823", "\u0825", "\u0826", "\u0827", "\u0829", "\u082A",
    "\u082B", "\u082C",
};

/* The colour is the low byte of the id. The first cell's marks are its row, its column and the top
 * byte; a cell with none carries on from the one to its left. */
void placeholders_write_row(uint32_t id, int row, int columns, Buffer *bytes)
{
    buffer_printf(bytes, "\033[38;5;%um" PLACEHOLDER "%s%s%s", id & 0xFF, DIACRITICS[row],
                  DIACRITICS[0], DIACRITICS[id >> 24]);
    for (int column = 1; column < columns; column++) {
        buffer_append_text(bytes, PLACEHOLDER);
    }
    buffer_append_text(bytes, "\033[39m");
}
