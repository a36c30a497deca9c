/* The colour maps of look.colormap. */
#ifndef GRAVITTY_VIEW_INSPECT_COLORMAPS_H
#define GRAVITTY_VIEW_INSPECT_COLORMAPS_H

#include "base/color.h"
#include "config/settings.h"

/* `share` runs from 0 to 1. Not for COLORMAP_AUTO, which is no table. */
Rgb colormap_color(Colormap map, float share);

/* Whether its middle stands for 0. */
static inline bool colormap_diverges(Colormap map)
{
    return map == COLORMAP_COOLWARM;
}

#endif
