/* What stands at the picture's edges: the legend at the top left, the title at the top, the clock
 * at the top right and the plot at the bottom left, or under the clock; and the aids. */
#ifndef GRAVITTY_RENDER_OVERLAY_PANELS_H
#define GRAVITTY_RENDER_OVERLAY_PANELS_H

#include "render/overlay/shapes.h"

enum {
    PANEL_COUNT = 7
};

/* Adds them, and tells the room that each takes, which is all zeros for one that is not shown. */
void panels_add(Shapes *shapes, Rect taken[PANEL_COUNT]);

#endif
