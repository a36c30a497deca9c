/* What the mouse does. */
#ifndef GRAVITTY_APP_LIVE_POINTER_H
#define GRAVITTY_APP_LIVE_POINTER_H

#include "app/live/show.h"

void pointer_handle(Show *show, const UserInput *input);

/* Ends a drag whose release will not be heard. */
void pointer_let_go(Show *show);

/* The line of sight under the pointer; through the middle until it has been seen. */
Ray pointer_ray(const Show *show);

/* The same, but with no mouse, through a new place each time. */
Ray pointer_ray_or_any(Show *show);

#endif
