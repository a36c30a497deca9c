/* The Linux virtual console that the framebuffer shows: the one we run on, or from anywhere else
 * the one in view. While it is held it draws no text, and a switch away from it waits until we
 * have stopped drawing. A process holds one console, from its main thread. */
#ifndef GRAVITTY_OUTPUT_FB_CONSOLE_H
#define GRAVITTY_OUTPUT_FB_CONSOLE_H

#include "base/error.h"

/* Another's console may only be watched, unless we are root; that is no failure. */
bool fb_console_take(Error *error);

/* Whether it was taken, and not only watched: then it repaints itself when it is given back. */
bool fb_console_is_held(void);

/* Readable when fb_console_serve has work to do. */
int fb_console_wake_fd(void);

/* Lets a waiting switch happen. True if there has been any switch since the last call. */
bool fb_console_serve(void);

bool fb_console_is_shown(void);

/* Brings text mode back. Async-signal-safe, and does nothing unless the console is held. */
void fb_console_restore(void);

/* Once for each fb_console_take that succeeded. */
void fb_console_give_back(void);

#endif
