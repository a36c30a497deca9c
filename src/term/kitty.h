/* What kitty's graphics leave in the terminal and on this machine, and so must be cleared away:
 * images, and shared memory. output/kitty/ draws with them. */
#ifndef GRAVITTY_TERM_KITTY_H
#define GRAVITTY_TERM_KITTY_H

#include "base/buffer.h"

enum {
    KITTY_IMAGE_IDS = 16,   /* A process uses this many, from its first. */
    KITTY_DIACRITICS = 128, /* A placeholder's row, and its id's top byte, are less than this. */
    KITTY_SHARED_NAMES = 8, /* The frames that can wait in shared memory. */
    KITTY_NAME_BYTES = 32,
};

/* With placeholders the outer terminal is shared with other panes, so each process has ids of its
 * own. They fit a colour from 16 to 255 and a top byte, since tmux may round any other colour. */
uint32_t kitty_first_id(bool placeholders);

/* Appends what deletes a show's images, and none from before it. */
void kitty_delete_images(bool placeholders, Buffer *bytes);

/* Appends an image command whose payload is in base64, in as many chunks as it takes. */
void kitty_command(const char *keys, const uint8_t *payload, size_t length, Buffer *bytes);

/* Puts the bytes in shared memory, which the terminal removes when it has read them. False if
 * every name is taken or memory is short. */
bool kitty_share(const uint8_t *bytes, size_t length, char name[KITTY_NAME_BYTES]);

/* Removes what the terminal has not read. Safe in a signal handler. */
void kitty_unshare(void);

#endif
