/* One frame of a live show, from the newest moment to bytes on their way. */
#ifndef GRAVITTY_APP_LIVE_FRAME_H
#define GRAVITTY_APP_LIVE_FRAME_H

#include "app/live/show.h"

/* Takes the newest moment, and the camera and look of its scene if that is another. */
void frame_take_moment(Show *show);

/* Draws what is stale, and sends it. */
bool frame_play(Show *show, double now, Error *error);

#endif
