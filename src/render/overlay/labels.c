/* The panels, and names beside bodies. For an output that has a font of its own, the names are
 * listed instead, and the panels are left to it. */
#include "render/overlay/aids.h"
#include "render/overlay/panels.h"
#include "render/pass.h"

enum {
    SIDES = 4
};

/* In ems. */
static const float LONGEST_NAME = 22.0f;
static const float NAME_HEIGHT = 1.15f;
static const float NAME_PADDING = 0.15f;
static const float NAME_GAP = 0.25f; /* From the body's rim. */

static const float BEHIND_NAME = 0.2f;

/* A named body in view. */
typedef struct Sighting {
    const Label *label;
    float x, y, radius; /* In pixels. */
} Sighting;

typedef struct Labels {
    Shapes shapes;
    Rect taken[PANEL_COUNT + MAX_LABELS];
    size_t taken_count;
    ImageLabel listed[MAX_LABELS];
    Sighting sightings[MAX_LABELS];
    size_t sighting_count;
} Labels;

/* False when the body is out of view. */
static bool find_body(const Frame *frame, const Label *label, Sighting *body)
{
    const vec3s center = frame_to_eye(frame, label->position);
    if (center.z < label->radius + NEAREST_DEPTH || label->text[0] == '\0') {
        return false;
    }
    const vec3s seen = frame_project(frame, center);
    const float width = (float)frame->spec.width;
    const float radius = label->radius * seen.z * frame->focal_x;
    *body = (Sighting){label, seen.x, seen.y, clamp_float(radius, frame->least_radius, width)};
    return seen.x >= 0.0f && seen.x < width && seen.y >= 0.0f && seen.y < (float)frame->spec.height;
}

static ImageLabel listed_label(const Frame *frame, Sighting body)
{
    return (ImageLabel){
        .x = min_int((int)(body.x + body.radius) + 1, frame->spec.width - 1),
        .y = (int)body.y,
        .color = shapes_ink(frame, body.label->color),
        .text = body.label->text,
    };
}

static bool is_taken(const Labels *labels, Rect box)
{
    for (const Rect *other = labels->taken; other < labels->taken + labels->taken_count; other++) {
        if (max_float(box.left, other->left) < min_float(box.right, other->right) &&
            max_float(box.top, other->top) < min_float(box.bottom, other->bottom)) {
            return true;
        }
    }
    return false;
}

static bool covers_body(const Labels *labels, Rect box)
{
    for (size_t i = 0; i < labels->sighting_count; i++) {
        const Sighting body = labels->sightings[i];
        const float dx = body.x - clamp_float(body.x, box.left, box.right);
        const float dy = body.y - clamp_float(body.y, box.top, box.bottom);
        if (dx * dx + dy * dy < body.radius * body.radius) {
            return true;
        }
    }
    return false;
}

/* To the right of the body, to its left, above or below: the first place that is in the picture and
 * clear of named bodies, else any of them. Never over another name or a panel. */
static void place_name(Labels *labels, const Frame *frame, Sighting body)
{
    Shapes *shapes = &labels->shapes;
    const float em = shapes->em;
    const TextStyle style = {em, shapes_ink(frame, body.label->color), LONGEST_NAME * em};
    const float width = shapes_text_width(shapes, body.label->text, style) + 2 * NAME_PADDING * em;
    const float height = NAME_HEIGHT * em;
    const float gap = body.radius + NAME_GAP * em;
    const float shifts[SIDES][2] = {{gap, -height / 2},
                                    {-gap - width, -height / 2},
                                    {-width / 2, -max_float(gap, height / 2 + 1.0f) - height},
                                    {-width / 2, max_float(gap, height / 2 + 1.0f)}};
    for (int attempt = 0; attempt < 2 * SIDES; attempt++) {
        const float left = body.x + shifts[attempt % SIDES][0];
        const float top = body.y + shifts[attempt % SIDES][1];
        const Rect box = {left, top, left + width, top + height};
        const bool whole = left >= 0.0f && top >= 0.0f && box.right <= (float)frame->spec.width &&
                           box.bottom <= (float)frame->spec.height;
        if (!is_taken(labels, box) && (attempt >= SIDES || (whole && !covers_body(labels, box)))) {
            labels->taken[labels->taken_count++] = box;
            shapes_dim_lines(shapes, box, BEHIND_NAME);
            shapes_add_text(shapes, body.label->text, style, left + NAME_PADDING * em,
                            top + height / 2);
            return;
        }
    }
}

static bool prepare(void *state, const Frame *frame)
{
    Labels *labels = state;
    if (!shapes_begin(&labels->shapes, frame)) {
        return false;
    }
    frame->image->labels = labels->listed;
    frame->image->aids = aids_project(frame);
    frame->image->legend_hidden = !frame->look.labels;

    const LabelList *wanted = &frame->snapshot->labels;
    size_t seen = 0;
    for (size_t i = 0; frame->look.labels && i < wanted->count && seen < MAX_LABELS; i++) {
        seen += find_body(frame, &wanted->items[i], &labels->sightings[seen]);
    }
    labels->sighting_count = seen;
    if (frame->spec.labels_as_text) {
        for (size_t i = 0; i < seen; i++) {
            labels->listed[i] = listed_label(frame, labels->sightings[i]);
        }
        frame->image->label_count = seen;
    } else {
        panels_add(&labels->shapes, labels->taken);
        labels->taken_count = PANEL_COUNT;
        for (size_t i = 0; i < seen; i++) {
            place_name(labels, frame, labels->sightings[i]);
        }
    }
    return shapes_end(&labels->shapes);
}

const Pass label_pass = {sizeof(Labels), prepare, shapes_draw, shapes_release};
