/* Arrows from the bodies' rims. They lie on top, with a casing that parts them from whatever is
 * behind. For an output that has glyphs of its own, they are listed instead. */
#include <stdlib.h>

#include "render/overlay/shapes.h"
#include "render/pass.h"

static const float SHAFT_PER_SIZE = 1.0f / 400.0f; /* Of the picture. */
static const float THINNEST_SHAFT = 1.3f;          /* In pixels. */
static const float CASING_OPACITY = 0.55f;

/* In shafts' widths. */
static const float HEAD_LENGTH = 5.0f;
static const float CASING = 0.5f;
static const float SHORTEST = 1.5f;

static const float HEAD_SPREAD = 0.42f; /* Half its width over its length. */
static const float MAX_HEAD_SHARE = 0.6f;

typedef struct Arrows {
    Shapes shapes;
    LIST_OF(ImageArrow) seen;
} Arrows;

/* False if it is behind the eye, points at it, or is longer than the picture. */
static bool project(const Frame *frame, const Arrow *arrow, ImageArrow *seen)
{
    const vec3s tail = frame_to_eye(frame, arrow->position);
    const vec3s tip = vec3f_add(tail, frame_turn_to_eye(frame, arrow->extent));
    if (min_float(tail.z, tip.z) < arrow->radius + NEAREST_DEPTH) {
        return false;
    }
    const vec3s from = frame_project(frame, tail);
    const vec3s to = frame_project(frame, tip);
    const float dx = to.x - from.x;
    const float dy = to.y - from.y;
    const float rise = dy * frame->spec.pixel_aspect;
    const float length = sqrtf(dx * dx + rise * rise);
    if (!(length > 1e-3f && length < 2.0f * frame->size)) {
        return false;
    }
    const float rim = min_float(arrow->radius * from.z * frame->focal_x, frame->size) / length;
    *seen = (ImageArrow){from.x + rim * dx, from.y + rim * dy, dx, dy};
    return fabsf(seen->x) < 4.0f * (float)frame->spec.width &&
           fabsf(seen->y) < 4.0f * (float)frame->spec.height;
}

static void add_arrow(Shapes *shapes, ImageArrow arrow, float shaft, float margin)
{
    const float length = sqrtf(arrow.dx * arrow.dx + arrow.dy * arrow.dy);
    if (length < SHORTEST * shaft) {
        return;
    }
    const float share = min_float(HEAD_LENGTH * shaft / length, MAX_HEAD_SHARE);
    const vec2s tip = {{arrow.x + arrow.dx, arrow.y + arrow.dy}};
    const vec2s neck = {{tip.x - share * arrow.dx, tip.y - share * arrow.dy}};
    const vec2s side = {{-HEAD_SPREAD * share * arrow.dy, HEAD_SPREAD * share * arrow.dx}};
    const vec2s head[3] = {
        tip, {{neck.x + side.x, neck.y + side.y}}, {{neck.x - side.x, neck.y - side.y}}};
    shapes_add_line(shapes, (vec2s){{arrow.x, arrow.y}}, neck, shaft + 2.0f * margin);
    shapes_add_triangle(shapes, head, margin);
}

static bool prepare(void *state, const Frame *frame)
{
    Arrows *arrows = state;
    const Annotations *annotations = &frame->snapshot->annotations;
    if (!shapes_begin(&arrows->shapes, frame) ||
        !LIST_RESERVE(&arrows->seen, annotations->arrows.count)) {
        return false;
    }
    size_t count = 0;
    for (size_t i = 0; i < annotations->arrows.count; i++) {
        count += project(frame, &annotations->arrows.items[i], &arrows->seen.items[count]);
    }
    if (frame->spec.labels_as_text) {
        frame->image->arrows = arrows->seen.items;
        frame->image->arrow_count = count;
        return shapes_end(&arrows->shapes);
    }
    const float shaft = max_float(frame->size * SHAFT_PER_SIZE, THINNEST_SHAFT);
    for (size_t i = 0; i < count; i++) {
        add_arrow(&arrows->shapes, arrows->seen.items[i], shaft, CASING * shaft);
    }
    shapes_fill(&arrows->shapes, frame->background, CASING_OPACITY);
    for (size_t i = 0; i < count; i++) {
        add_arrow(&arrows->shapes, arrows->seen.items[i], shaft, 0.0f);
    }
    shapes_fill(&arrows->shapes, frame_flat_color(frame, annotations->arrow_color, 0.25f), 1.0f);
    return shapes_end(&arrows->shapes);
}

static void release(void *state)
{
    Arrows *arrows = state;
    shapes_release(&arrows->shapes);
    free(arrows->seen.items);
}

const Pass arrow_pass = {sizeof(Arrows), prepare, shapes_draw, release};
