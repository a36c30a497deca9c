/* The spacing and the inks that the panels share. */
#ifndef GRAVITTY_RENDER_OVERLAY_STYLE_H
#define GRAVITTY_RENDER_OVERLAY_STYLE_H

#include "render/overlay/shapes.h"

/* In ems. */
static const float MARGIN = 0.4f;  /* From the picture's edge to a panel, */
static const float PADDING = 0.5f; /* and from there to what is in it. */
static const float LINE_PITCH = 1.3f;

static const float BEHIND_PANEL = 0.18f;

static const LinearRgb STRONG_INK = {0.85f, 0.87f, 0.9f};
static const LinearRgb QUIET_INK = {0.45f, 0.47f, 0.52f};
static const LinearRgb CURVE_INK = {0.05f, 0.6f, 1.0f};

/* On a light background the strong ink must be the darker. */
static inline TextStyle style_text(const Shapes *shapes, float ems, bool strong)
{
    const Frame *frame = shapes->frame;
    const LinearRgb color = !strong                   ? QUIET_INK
                            : frame->light_background ? scale_color(STRONG_INK, 0.1f)
                                                      : STRONG_INK;
    return (TextStyle){ems * shapes->em, shapes_ink(frame, color), INFINITY};
}

#endif
