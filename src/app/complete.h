/* What a shell may offer next, from the tables of options, formats, scenes and keys. */
#ifndef GRAVITTY_APP_COMPLETE_H
#define GRAVITTY_APP_COMPLETE_H

#include "base/buffer.h"

/* `words` is the word before the cursor's, a space, and the cursor's word so far. Appends a line
 * for each whole word that could take the place of the second: the word, a tab, and perhaps what
 * it means. A first line of "/" asks the shell to offer files too. */
void complete_words(const char *words, Buffer *text);

#endif
