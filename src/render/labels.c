/* The legend, and names beside bodies, in the bitmap font. For an output that has a font of its
 * own, the names are listed instead. */
#include <stdlib.h>

#include "base/text.h"
#include "render/bins.h"
#include "render/font.h"
#include "render/pass.h"

enum {
    MAX_LABEL_CHARACTERS = 40,
    MAX_LEGEND_ROWS = 32,
    MAX_TAGS = MAX_LABELS + MAX_LEGEND_ROWS,
    SIDES = 4,
    MIN_CONTRAST = 64, /* Between a swatch and the background, in any sRGB byte. */

    /* In the font's dots. */
    LABEL_GAP = 4, /* From the body's rim. */
    LEGEND_MARGIN = 8,
    LEGEND_PITCH = 12,
    LEGEND_PADDING = LEGEND_PITCH - FONT_HEIGHT,
    SWATCH_SIDE = 7,
    SWATCH_ADVANCE = 2 * FONT_ADVANCE,
};

static const float SIZE_PER_DOT = 520.0f; /* The font doubles in a picture twice this size. */
static const float PALENESS = 0.3f;       /* On a dark background, ink is mixed with white. */
static const float INK_ON_LIGHT = 0.2f;
static const float BEHIND_TAG = 0.2f;
static const LinearRgb LEGEND_INK = {0.45f, 0.47f, 0.52f};

/* A label that is shown. */
typedef struct Tag {
    int left; /* It may start outside the picture. */
    int top;
    Rgb ink;
    bool in_legend;
    bool has_swatch;
    Rgb swatch;
    Rgb rim; /* Of the swatch. */
    int length;
    uint8_t text[MAX_LABEL_CHARACTERS];
} Tag;

/* A named body in view. */
typedef struct Sighting {
    const Label *label;
    float x, y, radius; /* In pixels. */
} Sighting;

typedef struct Labels {
    Tag tags[MAX_TAGS];
    ImageLabel listed[MAX_LABELS];
    Sighting sightings[MAX_LABELS];
    size_t sighting_count;
    Bins bins;
    int dot; /* The side of one of the font's dots, in pixels. */
} Labels;

static Rgb ink_for(const Frame *frame, LinearRgb color)
{
    return frame_flat_color(frame, frame->light_background ? color : whiten(color, PALENESS),
                            INK_ON_LIGHT);
}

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
        .color = ink_for(frame, body.label->color),
        .text = body.label->text,
    };
}

/* Returns how many characters it kept. Each takes a byte, since the font has no more. */
static int copy_text(Tag *tag, const char *text)
{
    int length = 0;
    while (*text && length < MAX_LABEL_CHARACTERS) {
        tag->text[length++] = (uint8_t)min_size(text_take_character(&text), UINT8_MAX);
    }
    tag->length = length;
    return length;
}

static bool covers_tag(const Labels *labels, Box box)
{
    for (size_t i = 0; i < labels->bins.boxes.count; i++) {
        if (!box_is_empty(box_overlap(box, labels->bins.boxes.items[i]))) {
            return true;
        }
    }
    return false;
}

static bool covers_body(const Labels *labels, Box box)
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
 * clear of named bodies, else any of them. Never over another tag. */
static void place_name(Labels *labels, const Frame *frame, Sighting body)
{
    Tag *tag = &labels->tags[labels->bins.boxes.count];
    *tag = (Tag){.ink = ink_for(frame, body.label->color)};
    const int width = copy_text(tag, body.label->text) * FONT_ADVANCE * labels->dot;
    const int height = FONT_HEIGHT * labels->dot;
    const int gap = (int)body.radius + LABEL_GAP * labels->dot;
    const int shifts[SIDES][2] = {{gap, -height / 2},
                                  {-gap - width, -height / 2},
                                  {-width / 2, -gap - height},
                                  {-width / 2, gap}};
    for (int attempt = 0; attempt < 2 * SIDES; attempt++) {
        tag->left = (int)body.x + shifts[attempt % SIDES][0];
        tag->top = (int)body.y + shifts[attempt % SIDES][1];
        const Box box = frame_box(frame, (float)tag->left, (float)tag->top,
                                  (float)(tag->left + width), (float)(tag->top + height));
        const bool whole = box.right - box.left == width && box.bottom - box.top == height;
        if (!covers_tag(labels, box) &&
            (attempt >= SIDES || (whole && !covers_body(labels, box)))) {
            labels->bins.boxes.items[labels->bins.boxes.count++] = box;
            return;
        }
    }
}

static bool stands_out(Rgb color, Rgb background)
{
    return abs(color.red - background.red) >= MIN_CONTRAST ||
           abs(color.green - background.green) >= MIN_CONTRAST ||
           abs(color.blue - background.blue) >= MIN_CONTRAST;
}

/* Down from the top left corner. A row that would be cut off is left out. */
static void place_legend_row(Labels *labels, const Frame *frame, const LegendRow *row, int number)
{
    Tag *tag = &labels->tags[labels->bins.boxes.count];
    *tag = (Tag){
        .left = LEGEND_MARGIN * labels->dot,
        .top = (LEGEND_MARGIN + number * LEGEND_PITCH) * labels->dot,
        .ink = ink_for(frame, LEGEND_INK),
        .in_legend = true,
        .has_swatch = row->has_swatch,
        .swatch = frame_flat_color(frame, row->color, 1.0f),
    };
    tag->rim = stands_out(tag->swatch, frame->background) ? tag->swatch : tag->ink;
    const int dots = copy_text(tag, row->text) * FONT_ADVANCE + row->has_swatch * SWATCH_ADVANCE;
    const int bottom = tag->top + FONT_HEIGHT * labels->dot;
    if (bottom <= frame->spec.height) {
        const int padding = LEGEND_PADDING * labels->dot;
        labels->bins.boxes.items[labels->bins.boxes.count++] =
            frame_box(frame, (float)(tag->left - padding), (float)(tag->top - padding),
                      (float)(tag->left + dots * labels->dot + padding), (float)bottom);
    }
}

/* The rows' boxes become one panel, padded below as it is above. */
static void join_legend_rows(Labels *labels, const Frame *frame)
{
    Box *boxes = labels->bins.boxes.items;
    const size_t count = labels->bins.boxes.count;
    int right = 0;
    for (size_t i = 0; i < count; i++) {
        right = max_int(right, boxes[i].right);
    }
    for (size_t i = 0; i < count; i++) {
        const int below = i + 1 == count ? LEGEND_PADDING * labels->dot : 0;
        boxes[i] = frame_box(frame, boxes[i].left, boxes[i].top, (float)right,
                             (float)(boxes[i].bottom + below));
    }
}

static void place_tags(Labels *labels, const Frame *frame)
{
    const LegendRowList *legend = &frame->snapshot->legend;
    for (int i = 0; i < (int)min_size(legend->count, MAX_LEGEND_ROWS); i++) {
        place_legend_row(labels, frame, &legend->items[i], i);
    }
    join_legend_rows(labels, frame);
    for (size_t i = 0; i < labels->sighting_count; i++) {
        place_name(labels, frame, labels->sightings[i]);
    }
}

static bool prepare(void *state, const Frame *frame)
{
    Labels *labels = state;
    if (!LIST_RESERVE(&labels->bins.boxes, MAX_TAGS)) {
        return false;
    }
    labels->bins.boxes.count = 0;
    labels->dot = max_int((int)(frame->size / SIZE_PER_DOT + 0.25f), 1);
    frame->image->labels = labels->listed;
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
    } else if (frame->look.labels) {
        place_tags(labels, frame);
    }
    return bins_sort(&labels->bins, frame);
}

/* The colour of a pixel, counted from the tag's top left; NULL where it has no ink. */
static const Rgb *tag_ink(const Tag *tag, int dot, int x, int y)
{
    if (tag->has_swatch) {
        if (x < SWATCH_ADVANCE * dot) {
            const int side = SWATCH_SIDE * dot;
            const int right = 2 * x + 1 - side;
            const int down = 2 * y + 1 - side;
            const int square = right * right + down * down;
            const int inner = side - 2 * dot;
            return square < inner * inner ? &tag->swatch : square < side * side ? &tag->rim : NULL;
        }
        x -= SWATCH_ADVANCE * dot;
    }
    const int advance = FONT_ADVANCE * dot;
    if (x < 0 || x >= tag->length * advance || y < 0 || y >= FONT_HEIGHT * dot) {
        return NULL;
    }
    return font_pixel(tag->text[x / advance], dot, x % advance, y) ? &tag->ink : NULL;
}

static void fade_pixel(Tile *tile, int offset, float share)
{
    tile->color.red[offset] *= share;
    tile->color.green[offset] *= share;
    tile->color.blue[offset] *= share;
    tile->coverage[offset] *= share;
}

/* Lines behind a name are dimmed, lest they strike it out; behind the legend is only
 * background. */
static void draw_tag(const Tag *tag, int dot, Box box, Tile *tile)
{
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            const Rgb *ink = tag_ink(tag, dot, x - tag->left, y - tag->top);
            const int offset = tile_offset(tile, x, y);
            if (ink) {
                tile->color.red[offset] = (float)ink->red / 255.0f;
                tile->color.green[offset] = (float)ink->green / 255.0f;
                tile->color.blue[offset] = (float)ink->blue / 255.0f;
                tile->coverage[offset] = 1.0f;
                tile->layer[offset] = LAYER_LINE;
            } else if (tag->in_legend) {
                fade_pixel(tile, offset, 0.0f);
                tile->layer[offset] = LAYER_EMPTY;
            } else if (tile->nearness[offset] == 0.0f && tile->layer[offset] <= LAYER_LINE) {
                fade_pixel(tile, offset, BEHIND_TAG);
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
