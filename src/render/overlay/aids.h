/* The aids to looking inside a run: the readout at the right with its marks on the bodies, the axes
 * at the bottom right, and a recording's timeline along the bottom. */
#ifndef GRAVITTY_RENDER_OVERLAY_AIDS_H
#define GRAVITTY_RENDER_OVERLAY_AIDS_H

#include "render/overlay/shapes.h"

ImageAids aids_project(const Frame *frame);

/* These draw what the image lists. Each tells the room that it takes, or all zeros. */
void aids_add_pins(Shapes *shapes);
Rect aids_add_timeline(Shapes *shapes);
Rect aids_add_axes(Shapes *shapes, float floor);
Rect aids_add_readout(Shapes *shapes, float ceiling, float floor);

#endif
