/* Names beside bodies: drawn in the bitmap font, or listed for an output that has its own. */
#include <stdlib.h>

#include "render/bins.h"
#include "render/font.h"
#include "render/pass.h"

enum {
    MAX_LABELS = 256, /* More would only hide the picture. */
    MAX_LABEL_CHARACTERS = 40,
    LABEL_GAP = 4, /* From the body's rim, in the font's dots. */
};

static const float SIZE_PER_DOT = 520.0f; /* The font doubles in a picture twice this size. */
static const float PALENESS = 0.3f;       /* On a dark background, ink is mixed with white. */
static const float INK_ON_LIGHT = 0.2f;

/* A label that is shown. */
typedef struct Tag {
    int left; /* It may start outside the picture. */
    int top;
    Rgb ink;
    char text[MAX_LABEL_CHARACTERS];
} Tag;

typedef struct Labels {
    Tag tags[MAX_LABELS];
    ImageLabel listed[MAX_LABELS];
    Bins bins;
    int dot; /* The side of one of the font's dots, in pixels. */
} Labels;

static Rgb ink_for(const Frame *frame, LinearRgb color)
{
    return frame_ink(frame, frame->light_background ? color : whiten(color, PALENESS),
                     INK_ON_LIGHT);
}

/* Where the body is seen; z is its drawn radius in pixels. False when it is out of view. */
static bool find_body(const Frame *frame, const Label *label, vec3s *seen)
{
    const vec3s center = frame_to_eye(frame, label->position);
    if (center.z < label->radius + NEAREST_DEPTH || label->text[0] == '\0') {
        return false;
    }
    *seen = frame_project(frame, center);
    seen->z = clamp_float(label->radius * seen->z * frame->focal_x, frame->spec.smallest_radius,
                          (float)frame->spec.width);
    return seen->x >= 0.0f && seen->x < (float)frame->spec.width && seen->y >= 0.0f &&
           seen->y < (float)frame->spec.height;
}

static void list_label(Labels *labels, const Frame *frame, const Label *label, vec3s seen)
{
    labels->listed[frame->image->label_count++] = (ImageLabel){
        .x = min_int((int)(seen.x + seen.z) + 1, frame->spec.width - 1),
        .y = (int)seen.y,
        .color = ink_for(frame, label->color),
        .text = label->text,
    };
}

/* Keeps one byte of each UTF-8 character, and returns how many. */
static int copy_text(Tag *tag, const char *text)
{
    int length = 0;
    for (; *text && length < MAX_LABEL_CHARACTERS; text++) {
        if ((*text & 0xc0) != 0x80) {
            tag->text[length++] = *text;
        }
    }
    return length;
}

/* To the right of the body, or to its left at the picture's edge; not at all over another. */
static void place_tag(Labels *labels, const Frame *frame, const Label *label, vec3s seen)
{
    const size_t count = labels->bins.boxes.count;
    Tag *tag = &labels->tags[count];
    const int width = copy_text(tag, label->text) * FONT_ADVANCE * labels->dot;
    const int gap = (int)seen.z + LABEL_GAP * labels->dot;
    const bool flipped = (int)seen.x + gap + width > frame->spec.width && seen.x > frame->center_x;
    tag->left = (int)seen.x + (flipped ? -gap - width : gap);
    tag->top = (int)seen.y - FONT_HEIGHT / 2 * labels->dot;
    tag->ink = ink_for(frame, label->color);
    const Box box = frame_box(frame, (float)tag->left, (float)tag->top, (float)(tag->left + width),
                              (float)(tag->top + FONT_HEIGHT * labels->dot));
    for (size_t i = 0; i < count; i++) {
        if (!box_is_empty(box_overlap(box, labels->bins.boxes.items[i]))) {
            return;
        }
    }
    labels->bins.boxes.items[labels->bins.boxes.count++] = box;
}

static bool prepare(void *state, const Frame *frame)
{
    Labels *labels = state;
    if (!LIST_RESERVE(&labels->bins.boxes, MAX_LABELS)) {
        return false;
    }
    labels->bins.boxes.count = 0;
    labels->dot = max_int((int)(frame->size / SIZE_PER_DOT + 0.25f), 1);
    frame->image->labels = labels->listed;

    const LabelList *wanted = &frame->snapshot->labels;
    for (size_t i = 0; frame->look.labels && i < wanted->count; i++) {
        vec3s seen;
        if (labels->bins.boxes.count + frame->image->label_count == MAX_LABELS) {
            break;
        }
        if (find_body(frame, &wanted->items[i], &seen)) {
            (frame->spec.labels_as_text ? list_label : place_tag)(labels, frame, &wanted->items[i],
                                                                  seen);
        }
    }
    return bins_sort(&labels->bins, frame);
}

static void draw_tag(const Tag *tag, int dot, Box box, Tile *tile)
{
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            const int column = (x - tag->left) / dot;
            if (font_dot((unsigned char)tag->text[column / FONT_ADVANCE], column % FONT_ADVANCE,
                         (y - tag->top) / dot)) {
                const int offset = tile_offset(tile, x, y);
                tile->color.red[offset] = (float)tag->ink.red / 255.0f;
                tile->color.green[offset] = (float)tag->ink.green / 255.0f;
                tile->color.blue[offset] = (float)tag->ink.blue / 255.0f;
                tile->coverage[offset] = 1.0f;
                tile->layer[offset] = LAYER_LINE;
            }
        }
    }
}

static void draw(const void *state, const Frame *frame, Tile *tile)
{
    (void)frame;
    const Labels *labels = state;
    const Bin bin = bins_of_tile(&labels->bins, tile);
    for (size_t i = 0; i < bin.count; i++) {
        tile_open(tile);
        draw_tag(&labels->tags[bin.items[i]], labels->dot,
                 box_overlap(labels->bins.boxes.items[bin.items[i]], tile->box), tile);
    }
}

static void release(void *state)
{
    Labels *labels = state;
    bins_release(&labels->bins);
}

const Pass label_pass = {sizeof(Labels), prepare, draw, release};
