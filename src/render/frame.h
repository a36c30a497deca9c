/* What every pass knows of the picture being drawn: the request with its defaults filled in, and
 * the projection.
 *
 * In eye space x runs right, y down and z ahead, from the eye, in stage units; depth is that z.
 * The centre of the top left pixel is at (0.5, 0.5). */
#ifndef GRAVITTY_RENDER_FRAME_H
#define GRAVITTY_RENDER_FRAME_H

#include "base/scalar.h"
#include "base/vector.h"
#include "render/renderer.h"
#include "render/species.h"

/* Nothing nearer to the eye than this is drawn. */
#define NEAREST_DEPTH 1e-3f

/* The sRGB curve to within a tenth of a byte's step: a line up to the knee, then a polynomial in
 * the square root. A macro, as it serves floats and lanes alike. */
#define SRGB_KNEE 0.0031308f
#define SRGB_SLOPE 12.92f
#define SRGB_FROM_ROOT(s)                                                                    \
    (((((0.517716f * (s)-1.624789f) * (s) + 2.032719f) * (s)-1.403260f) * (s) + 1.518055f) * \
     (s)-0.040116f)

/* Pixels from `left` up to but not including `right`, and so on. All zeros is empty. */
typedef struct Box {
    int16_t left, top, right, bottom;
} Box;

typedef struct Frame {
    const Snapshot *snapshot;
    View view;
    Look look;
    ImageSpec spec; /* No field is left at zero for "the default", but line_levels. */
    Compute compute;

    Rgb background;
    bool light_background;
    bool bare_solids; /* A few tones cannot hold both the faces of solids and a glow or dust. */
    float size;       /* The side of a square of the picture's area, in pixel widths. */

    /* The least radius of a sphere, in pixel widths, which yields to their number; and the radius
     * under which one is summed as light instead, which is 0 unless they are very many. */
    float least_radius;
    float haze_radius;

    float mark_radius; /* The spec's, or 0 when the bodies are too many to list. */
    bool skeletal;     /* Molecules are lines and letters, as their balls would run together. */
    Species species;   /* None, unless the spec wants them. */

    float grid_strength; /* Less than 1 in a small picture, unless its output chose a line width. */

    float center_x; /* A point is seen at center_x + focal_x * x / z. */
    float center_y;
    float focal_x;
    float focal_y;
    float stage_depth; /* Of the framing's centre. */

    Image *image; /* Passes write only its lists, and only while they prepare. */
} Frame;

Frame frame_begin(const RenderRequest *request, Compute compute, Image *image);

/* As color_to_srgb, to within a step, and quick. */
Rgb frame_srgb(LinearRgb color);

/* The sRGB bytes of a colour, darkened by `on_light` if the background is light. */
Rgb frame_flat_color(const Frame *frame, LinearRgb color, float on_light);

static inline vec3s frame_turn_to_eye(const Frame *frame, vec3s direction)
{
    const View *view = &frame->view;
    return vec3f(vec3f_dot(direction, view->right), -vec3f_dot(direction, view->up),
                 vec3f_dot(direction, view->forward));
}

static inline vec3s frame_to_eye(const Frame *frame, vec3s point)
{
    return frame_turn_to_eye(frame, vec3f_subtract(point, frame->view.eye));
}

/* The pixel position of a point in eye space, ahead of the eye; z becomes 1 / depth. */
static inline vec3s frame_project(const Frame *frame, vec3s point)
{
    const float nearness = 1.0f / point.z;
    return vec3f(frame->center_x + frame->focal_x * point.x * nearness,
                 frame->center_y + frame->focal_y * point.y * nearness, nearness);
}

/* The picture's pixels whose centres lie in this rectangle. */
static inline Box frame_box(const Frame *frame, float left, float top, float right, float bottom)
{
    const float width = (float)frame->spec.width;
    const float height = (float)frame->spec.height;
    return (Box){(int16_t)clamp_float(left + 0.5f, 0.0f, width),
                 (int16_t)clamp_float(top + 0.5f, 0.0f, height),
                 (int16_t)clamp_float(right + 0.5f, 0.0f, width),
                 (int16_t)clamp_float(bottom + 0.5f, 0.0f, height)};
}

/* The finest detail of a surface's texture, in pixels. */
static inline float texture_grain(const Frame *frame)
{
    const Shading shading = frame->spec.shading;
    return shading == SHADING_SMOOTH ? 1.0f : shading == SHADING_TWO_TONE ? 2.0f : 3.0f;
}

static inline bool box_is_empty(Box box)
{
    return box.left >= box.right || box.top >= box.bottom;
}

static inline Box box_overlap(Box a, Box b)
{
    return (Box){(int16_t)max_int(a.left, b.left), (int16_t)max_int(a.top, b.top),
                 (int16_t)min_int(a.right, b.right), (int16_t)min_int(a.bottom, b.bottom)};
}

static inline float brightest_channel(LinearRgb color)
{
    return max_float(color.red, max_float(color.green, color.blue));
}

static inline LinearRgb whiten(LinearRgb color, float amount)
{
    return (LinearRgb){mix_float(color.red, 1.0f, amount), mix_float(color.green, 1.0f, amount),
                       mix_float(color.blue, 1.0f, amount)};
}

static inline LinearRgb scale_color(LinearRgb color, float factor)
{
    return (LinearRgb){color.red * factor, color.green * factor, color.blue * factor};
}

/* The same colour with its brightest channel at 1. Black stays black. */
static inline LinearRgb color_hue(LinearRgb color)
{
    return scale_color(color, 1.0f / max_float(brightest_channel(color), 1e-6f));
}

#endif
