/* The picture: its format, its place on the screen, and drawing it. */
#ifndef GRAVITTY_APP_LIVE_PAINTER_H
#define GRAVITTY_APP_LIVE_PAINTER_H

#include "app/live/show.h"

/* Chooses the format anew, after a probe or a change of `named`. */
void painter_choose(Show *show);

/* When to send a still picture again, on a better level; INFINITY if there is no call to. */
double painter_polish_due(const Show *show);

/* Before each frame: follows the link, and blanks and lays out the screen if that is needed. */
bool painter_prepare(Show *show, double now, Error *error);

/* Draws the moment into the display and `encoded`. */
bool painter_paint(Show *show, FrameCost *cost, Error *error);

/* All of a request to draw the moment but its spec. */
RenderRequest painter_request(const Show *show);

/* Closes the output; the next frame opens it again. */
void painter_put_away(Painter *painter);
void painter_release(Painter *painter);

#endif
