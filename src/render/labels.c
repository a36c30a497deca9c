/* The legend, and names beside bodies: drawn in the bitmap font, or listed for an output that has
 * its own. */
#include <stdio.h>
#include <stdlib.h>

#include "render/bins.h"
#include "render/font.h"
#include "render/pass.h"

enum {
    MAX_LABELS = 256, /* More would only hide the picture. */
    MAX_LABEL_CHARACTERS = 40,
    MAX_LEGEND_ROWS = 32,
    MOST_TRIED = 4 * MAX_LABELS, /* Of those in view. Each is tested against all that are shown. */

    /* In the font's dots. */
    LABEL_GAP = 4, /* From the body's rim. */
    LEGEND_MARGIN = 8,
    LEGEND_PITCH = 12,
    SWATCH_SIDE = 7,
    SWATCH_ADVANCE = 2 * FONT_ADVANCE,
};

static const float SIZE_PER_DOT = 520.0f; /* The font doubles in a picture twice this size. */
static const float PALENESS = 0.3f;       /* On a dark background, ink is mixed with white. */
static const float INK_ON_LIGHT = 0.2f;
static const LinearRgb LEGEND_INK = {0.45f, 0.47f, 0.52f};

/* A label that is shown. */
typedef struct Tag {
    int left; /* It may start outside the picture. */
    int top;
    Rgb ink;
    bool has_swatch;
    Rgb swatch;
    char text[MAX_LABEL_CHARACTERS];
} Tag;

typedef struct Labels {
    Tag tags[MAX_LABELS];
    ImageLabel listed[MAX_LABELS];
    char legend[MAX_LEGEND_ROWS][LEGEND_TEXT_BYTES + 2];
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
    tag->has_swatch = false;
    const Box box = frame_box(frame, (float)tag->left, (float)tag->top, (float)(tag->left + width),
                              (float)(tag->top + FONT_HEIGHT * labels->dot));
    for (size_t i = 0; i < count; i++) {
        if (!box_is_empty(box_overlap(box, labels->bins.boxes.items[i]))) {
            return;
        }
    }
    labels->bins.boxes.items[labels->bins.boxes.count++] = box;
}

static void list_legend_row(Labels *labels, const Frame *frame, const LegendRow *row, int number)
{
    const int pitch = max_int(frame->spec.height / 24, 1);
    snprintf(labels->legend[number], sizeof labels->legend[number], "%s%s",
             row->has_swatch ? "# " : "", row->text);
    labels->listed[frame->image->label_count++] = (ImageLabel){
        .y = number * pitch + pitch / 2,
        .color = frame_ink(frame, row->has_swatch ? row->color : LEGEND_INK, 1.0f),
        .text = labels->legend[number],
    };
}

/* Down from the top left corner. A row that would be cut off is left out. */
static void place_legend_row(Labels *labels, const Frame *frame, const LegendRow *row, int number)
{
    Tag *tag = &labels->tags[labels->bins.boxes.count];
    *tag = (Tag){
        .left = LEGEND_MARGIN * labels->dot,
        .top = (LEGEND_MARGIN + number * LEGEND_PITCH) * labels->dot,
        .ink = ink_for(frame, LEGEND_INK),
        .has_swatch = row->has_swatch,
        .swatch = frame_ink(frame, row->color, 1.0f),
    };
    const int dots = copy_text(tag, row->text) * FONT_ADVANCE + row->has_swatch * SWATCH_ADVANCE;
    const int bottom = tag->top + FONT_HEIGHT * labels->dot;
    if (bottom <= frame->spec.height) {
        labels->bins.boxes.items[labels->bins.boxes.count++] =
            frame_box(frame, (float)tag->left, (float)tag->top,
                      (float)(tag->left + dots * labels->dot), (float)bottom);
    }
}

static void add_legend(Labels *labels, const Frame *frame)
{
    const LegendRowList *legend = &frame->snapshot->legend;
    for (int i = 0; i < (int)min_size(legend->count, MAX_LEGEND_ROWS); i++) {
        (frame->spec.labels_as_text ? list_legend_row : place_legend_row)(labels, frame,
                                                                          &legend->items[i], i);
    }
}

static void add_names(Labels *labels, const Frame *frame)
{
    const LabelList *wanted = &frame->snapshot->labels;
    size_t tried = 0;
    for (size_t i = 0; i < wanted->count && tried < MOST_TRIED &&
                       labels->bins.boxes.count + frame->image->label_count < MAX_LABELS;
         i++) {
        vec3s seen;
        if (find_body(frame, &wanted->items[i], &seen)) {
            (frame->spec.labels_as_text ? list_label : place_tag)(labels, frame, &wanted->items[i],
                                                                  seen);
            tried++;
        }
    }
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

    if (frame->look.labels) {
        add_legend(labels, frame);
        add_names(labels, frame);
    }
    return bins_sort(&labels->bins, frame);
}

/* The colour of a dot, counted from the tag's top left; NULL where it has no ink. */
static const Rgb *tag_ink(const Tag *tag, int column, int row)
{
    if (tag->has_swatch) {
        if (column < SWATCH_ADVANCE) {
            const int x = column - SWATCH_SIDE / 2;
            const int y = row - SWATCH_SIDE / 2;
            return 4 * (x * x + y * y) < SWATCH_SIDE * SWATCH_SIDE ? &tag->swatch : NULL;
        }
        column -= SWATCH_ADVANCE;
    }
    const unsigned char character = (unsigned char)tag->text[column / FONT_ADVANCE];
    return font_dot(character, column % FONT_ADVANCE, row) ? &tag->ink : NULL;
}

static void draw_tag(const Tag *tag, int dot, Box box, Tile *tile)
{
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            const Rgb *ink = tag_ink(tag, (x - tag->left) / dot, (y - tag->top) / dot);
            if (ink) {
                const int offset = tile_offset(tile, x, y);
                tile->color.red[offset] = (float)ink->red / 255.0f;
                tile->color.green[offset] = (float)ink->green / 255.0f;
                tile->color.blue[offset] = (float)ink->blue / 255.0f;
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
