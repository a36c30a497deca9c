/* Making users' words safe to show. */
#ifndef GRAVITTY_BASE_SAFE_TEXT_H
#define GRAVITTY_BASE_SAFE_TEXT_H

#include <stdint.h>

/* The UTF-8 character at `*text`, which moves past it. A control character or a byte that is not
 * UTF-8 gives '?', and a move of one byte. */
uint32_t text_take_character(const char **text);

/* Replaces, in place, control characters and bytes that are not UTF-8 with '?'. */
void text_make_safe(char *text);

#endif
