#include "render/lines/strokes.h"

#include <stdlib.h>
#include <string.h>

#include "render/lines/strokes_kernel.h"

static const float SHORTEST_SEGMENT = 1e-3f; /* In pixels: a shorter one has no direction. */

static const float UNCUT_MARGIN = 32.0f;

bool strokes_begin(Strokes *strokes, size_t count, StrokeStyle style)
{
    strokes->style = style;
    if (!LIST_RESIZE(&strokes->segments, count) || !LIST_RESIZE(&strokes->bins.boxes, count)) {
        return false;
    }
    if (count > 0) {
        memset(strokes->bins.boxes.items, 0, count * sizeof(Box));
    }
    return true;
}

static int32_t pack_ink(Rgb color)
{
    const int dropped = 8 - INK_CHANNEL_BITS;
    return color.red >> dropped | (color.green >> dropped) << INK_CHANNEL_BITS |
           (color.blue >> dropped) << 2 * INK_CHANNEL_BITS;
}

/* Moves whichever end has a negative distance to where that is zero. False if both have. */
static inline bool clip(StrokePoint *from, StrokePoint *to, float from_inside, float to_inside)
{
    if (from_inside >= 0.0f && to_inside >= 0.0f) {
        return true;
    }
    if (!(from_inside >= 0.0f || to_inside >= 0.0f)) {
        return false;
    }
    StrokePoint *outer = from_inside >= 0.0f ? to : from;
    const StrokePoint *inner = from_inside >= 0.0f ? from : to;
    const float amount = max_float(from_inside, to_inside) / fabsf(from_inside - to_inside);
    outer->position =
        vec3f_along(inner->position, vec3f_subtract(outer->position, inner->position), amount);
    outer->strength = mix_float(inner->strength, outer->strength, amount);
    return true;
}

/* Projects both ends, and cuts the line to within `margin` pixels of the picture. */
static bool project(const Frame *frame, StrokePoint *from, StrokePoint *to, float margin)
{
    vec3s *a = &from->position;
    vec3s *b = &to->position;
    if (!clip(from, to, a->z - NEAREST_DEPTH, b->z - NEAREST_DEPTH)) {
        return false;
    }
    *a = frame_project(frame, *a);
    *b = frame_project(frame, *b);
    const float right = (float)frame->spec.width + margin;
    const float bottom = (float)frame->spec.height + margin;
    return clip(from, to, a->x + margin, b->x + margin) &&
           clip(from, to, right - a->x, right - b->x) &&
           clip(from, to, a->y + margin, b->y + margin) &&
           clip(from, to, bottom - a->y, bottom - b->y);
}

/* For ends that are projected. */
__attribute__((always_inline)) static inline void set_seen(const Strokes *strokes,
                                                           const Frame *frame, size_t slot,
                                                           StrokePoint from, StrokePoint to,
                                                           Rgb color)
{
    const float aspect = frame->spec.pixel_aspect;
    float width = strokes->style.width;
    const vec3s a = from.position;
    const vec3s b = to.position;
    const vec3s step = vec3f_subtract(b, a);
    const float length = sqrtf(step.x * step.x + step.y * step.y);
    const float per_length = 1.0f / max_float(length, SHORTEST_SEGMENT);
    const float dx = length > SHORTEST_SEGMENT ? step.x * per_length : 1.0f;
    if (aspect != 1.0f) {
        /* A level line is fewer pixels thick where pixels are tall. */
        width *= sqrtf(mix_float(1.0f, 1.0f / (aspect * aspect), dx * dx));
    }
    /* A line thinner than a pixel is drawn a pixel wide, and fainter. */
    const float reach = 0.5f * max_float(width, 1.0f) + 0.5f;
    const float thinness = min_float(width, 1.0f);
    strokes->segments.items[slot] = (Segment){
        .x = 0.5f * (a.x + b.x),
        .y = 0.5f * (a.y + b.y),
        .dx = dx,
        .dy = length > SHORTEST_SEGMENT ? step.y * per_length : 0.0f,
        .half_length = 0.5f * length,
        .reach = reach,
        .nearness = 0.5f * (a.z + b.z),
        .nearness_slope = step.z * per_length,
        .strength = thinness * 0.5f * (from.strength + to.strength),
        .strength_slope = thinness * (to.strength - from.strength) * per_length,
        .ink = pack_ink(color),
    };
    strokes->bins.boxes.items[slot] =
        frame_box(frame, min_float(a.x, b.x) - reach, min_float(a.y, b.y) - reach,
                  max_float(a.x, b.x) + reach, max_float(a.y, b.y) + reach);
}

/* Whether a projected point is ahead, and near enough to the picture for floats to place it. */
static inline bool needs_no_cut(const Frame *frame, vec3s seen)
{
    return (seen.z > 0.0f) & (seen.z < 1.0f / NEAREST_DEPTH) &
           (fabsf(seen.x - frame->center_x) < frame->center_x + UNCUT_MARGIN) &
           (fabsf(seen.y - frame->center_y) < frame->center_y + UNCUT_MARGIN);
}

static void set_cut(const Strokes *strokes, const Frame *frame, size_t slot,
                    const StrokePoint *ends, Rgb color)
{
    StrokePoint from = ends[0];
    StrokePoint to = ends[1];
    const float margin = strokes->style.width / min_float(frame->spec.pixel_aspect, 1.0f) + 1.0f;
    if (project(frame, &from, &to, margin)) {
        set_seen(strokes, frame, slot, from, to, color);
    }
}

void strokes_set_path(const Strokes *strokes, const Frame *frame, size_t slot,
                      const StrokePoint *points, size_t count, Rgb color)
{
    StrokePoint from = {frame_project(frame, points[0].position), points[0].strength};
    bool from_uncut = needs_no_cut(frame, from.position);
    for (size_t i = 1; i < count; i++, slot++) {
        const StrokePoint to = {frame_project(frame, points[i].position), points[i].strength};
        const bool to_uncut = needs_no_cut(frame, to.position);
        if (from_uncut && to_uncut) {
            set_seen(strokes, frame, slot, from, to, color);
        } else {
            set_cut(strokes, frame, slot, &points[i - 1], color);
        }
        from = to;
        from_uncut = to_uncut;
    }
}

void strokes_set(const Strokes *strokes, const Frame *frame, size_t slot, StrokePoint from,
                 StrokePoint to, Rgb color)
{
    strokes_set_path(strokes, frame, slot, (StrokePoint[]){from, to}, 2, color);
}

void strokes_draw(const void *strokes, const Frame *frame, Tile *tile)
{
    SIMD_SELECT(stroke_kernels, frame->compute.simd)->draw(strokes, frame, tile);
}

void strokes_release(void *strokes)
{
    Strokes *set = strokes;
    free(set->segments.items);
    bins_release(&set->bins);
}
