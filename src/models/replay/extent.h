/* How a recording is set on the stage. The first frame fixes the scale, and the framing of any
 * other follows from those two alone, so a frame looks the same however it was reached. */
#ifndef GRAVITTY_MODELS_REPLAY_EXTENT_H
#define GRAVITTY_MODELS_REPLAY_EXTENT_H

#include "base/scalar.h"
#include "base/vector.h"
#include "io/body_table.h"
#include "view/snapshot.h"

/* Holds a frame's box and all but its stray bodies. */
typedef struct Extent {
    Vector center;
    Vector half_size;
    double radius;
} Extent;

typedef struct Setting {
    Extent first;
    double scale; /* Stage units in one of the file's. */
    StageShape shape;
    float turn; /* Of the camera, so that a flat molecule is not seen edge on. */
    bool has_planets;
    bool flat; /* All lies in one plane of z. */
} Setting;

/* Each bit of `corner` adds an edge. */
Vector box_corner(const SimulationBox *box, unsigned corner);

Setting setting_for(const DataFrame *first);

Framing setting_framing(const Setting *setting, const DataFrame *frame);

/* Always finite. */
static inline vec3s setting_place(const Setting *setting, Vector position)
{
    const double far = 1e6;
    const Vector place =
        vector_scale(vector_subtract(position, setting->first.center), setting->scale);
    return (vec3s){{(float)clamp_double(place.x, -far, far),
                    (float)clamp_double(place.y, -far, far),
                    (float)clamp_double(place.z, -far, far)}};
}

#endif
