/* The liquid as smooth fields over its tank, and where the tank lies in the picture. All zeros is
 * empty, and the room is kept between frames. */
#ifndef GRAVITTY_RENDER_LIQUID_FIELD_H
#define GRAVITTY_RENDER_LIQUID_FIELD_H

#include "render/liquid/solids.h"

/* The contour level of the liquid's surface. */
#define SURFACE_LEVEL 0.45f

/* Depth runs from 1/2 at a flat surface towards 1, with this length scale, in stage units. */
#define DEPTH_SCALE 1.7f

/* The stage's point (x, y) is at pixel origin + (x, -y) * scale. */
typedef struct Placement {
    vec2s origin;
    vec2s scale;
} Placement;

typedef struct Field {
    Placement placement;
    Box tank;    /* Its pixels. */
    Box box;     /* The same, or empty if there is no liquid. */
    float reach; /* Of a drop's share of the fields. */
    Lattice fine;
    Samples amount; /* 1 inside the liquid. */
    Samples foam;
    Lattice coarse;
    Samples depth;
    LIST_OF(bool) blocked; /* By coarse sample: an obstacle is there. */
    Solids solids;
} Field;

/* False when memory is short. */
bool field_fill(Field *field, const Frame *frame);
void field_release(Field *field);

static inline vec2s placement_pixel(Placement placement, vec2s point)
{
    return (vec2s){{placement.origin.x + point.x * placement.scale.x,
                    placement.origin.y - point.y * placement.scale.y}};
}

#endif
