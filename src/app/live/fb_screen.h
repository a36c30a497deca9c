/* What a live show needs beside the fb format itself: the machine's mice, switches of console, and
 * the captions and pointer in the picture. It is open for as long as that format's output is. */
#ifndef GRAVITTY_APP_LIVE_FB_SCREEN_H
#define GRAVITTY_APP_LIVE_FB_SCREEN_H

#include "app/live/caption.h"
#include "app/live/gestures.h"

typedef struct FbScreen FbScreen;

FbScreen *fb_screen_open(Error *error);

/* These are harmless on NULL, which stands for any other format. */
void fb_screen_close(FbScreen *screen);

/* For terminal_wait: two descriptors that tell when there is something to serve, or NULL. */
const int *fb_screen_wake_fds(const FbScreen *screen);

/* Whether another console is in view, so that drawing would be wasted. */
bool fb_screen_is_hidden(const FbScreen *screen);

/* The next event of the machine's mice, while the console is in view. */
bool fb_screen_next_input(FbScreen *screen, Area picture, UserInput *input);

/* The picture with the caption and any pointer, until the next call. */
const Image *fb_screen_mark(FbScreen *screen, const Caption *caption, const Pointer *pointer,
                            const Image *picture, Error *error);

/* Turns a place in the picture into a column and a row of the help or the panel. */
void fb_screen_locate(const FbScreen *screen, UserInput *input);

#endif
