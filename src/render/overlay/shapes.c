#include "render/overlay/shapes.h"

#include <stdlib.h>

static const float SIZE_PER_EM = 54.0f; /* Of the picture. */
static const float SMALLEST_EM = 11.0f;
static const float PANEL_CORNER = 0.45f; /* In ems. */
static const float PALENESS = 0.3f;      /* On a dark background, ink is mixed with white. */
static const float INK_ON_LIGHT = 0.2f;

/* Ink of this luminance has a contrast of 5 to 1 with a black page, and 4 to 1 with a white one. */
static const float INK_ON_ANY_PAGE = 0.21f;

/* Blending in sRGB makes pale letters on a dark ground look thin. */
static const float GLYPH_WEIGHT = 1.2f / 255.0f;

/* Where each shade costs bytes, edges have this many. */
static const float FEW_SHADES = 3.0f;

static const char ELLIPSIS[] = "\xE2\x80\xA6";

typedef enum ShapeKind {
    SHAPE_GLYPH,
    SHAPE_LINE,
    SHAPE_TRIANGLE,
    SHAPE_FILL,
    SHAPE_PANEL,
    SHAPE_DIMMER,
} ShapeKind;

struct Shape {
    ShapeKind kind;
    Rgb color;
    float strength; /* The opacity, or the share that is kept. */
    float radius;
    union {
        vec2s points[3];
        Glyph glyph; /* Placed in the picture. */
    };
};

bool shapes_begin(Shapes *shapes, const Frame *frame)
{
    shapes->frame = frame;
    shapes->em = max_float(frame->size / SIZE_PER_EM, SMALLEST_EM);
    shapes->list.count = shapes->bins.boxes.count = 0;
    shapes->failed = false;
    if (!shapes->font && !(shapes->font = font_create())) {
        return false;
    }
    font_trim(shapes->font);
    return true;
}

bool shapes_end(Shapes *shapes)
{
    return !shapes->failed && bins_sort(&shapes->bins, shapes->frame);
}

void shapes_release(void *shapes)
{
    Shapes *self = shapes;
    font_destroy(self->font);
    free(self->list.items);
    bins_release(&self->bins);
}

Rgb shapes_ink(const Frame *frame, LinearRgb color)
{
    if (frame->spec.keep_alpha && !frame->look.opaque) {
        const LinearRgb hue = color_hue(whiten(color, 0.1f));
        const float luminance = 0.2126f * hue.red + 0.7152f * hue.green + 0.0722f * hue.blue;
        return frame_srgb(scale_color(hue, INK_ON_ANY_PAGE / luminance));
    }
    return frame_flat_color(frame, frame->light_background ? color : whiten(color, PALENESS),
                            INK_ON_LIGHT);
}

static void add(Shapes *shapes, Shape shape, Box box)
{
    shapes->failed |= !box_is_empty(box) &&
                      !(LIST_APPEND(&shapes->list, shape) && LIST_APPEND(&shapes->bins.boxes, box));
}

/* Where the text is cut, if it must be, and how wide it then is in ems. */
static const char *fit_text(const Font *font, const char *text, TextStyle style, float *width)
{
    Pen ellipsis = {.text = ELLIPSIS};
    font_advance(font, &ellipsis);
    const float room = style.max_width / style.size;
    Pen pen = {.text = text};
    Pen kept = pen;
    while (font_advance(font, &pen)) {
        if (pen.end > room) {
            *width = kept.end + ellipsis.end;
            return kept.text;
        }
        kept = pen.end + ellipsis.end <= room ? pen : kept;
    }
    *width = pen.end;
    return pen.text;
}

float shapes_text_width(const Shapes *shapes, const char *text, TextStyle style)
{
    float width;
    fit_text(shapes->font, text, style, &width);
    return width * style.size;
}

static void add_glyph(Shapes *shapes, const Pen *pen, TextStyle style, vec2s origin)
{
    const float x = origin.x + pen->start * style.size;
    Shape shape = {.kind = SHAPE_GLYPH, .color = style.ink};
    Glyph *glyph = &shape.glyph;
    if (!font_render(shapes->font, pen->glyph, style.size, x - floorf(x), glyph)) {
        shapes->failed = true;
        return;
    }
    glyph->left += (int)floorf(x);
    glyph->top += (int)origin.y;
    add(shapes, shape,
        frame_box(shapes->frame, (float)glyph->left, (float)glyph->top,
                  (float)(glyph->left + glyph->width), (float)(glyph->top + glyph->height)));
}

/* The baseline lies between two rows of pixels, which keeps it sharp. */
void shapes_add_text(Shapes *shapes, const char *text, TextStyle style, float left, float middle)
{
    float width;
    const char *end = fit_text(shapes->font, text, style, &width);
    const vec2s origin = {
        {floorf(left + 0.5f), floorf(middle + 0.5f * FONT_CAP_HEIGHT * style.size + 0.5f)}};
    Pen pen = {.text = text};
    while (pen.text < end && font_advance(shapes->font, &pen)) {
        add_glyph(shapes, &pen, style, origin);
    }
    pen.text = ELLIPSIS;
    if (*end != '\0' && font_advance(shapes->font, &pen)) {
        add_glyph(shapes, &pen, style, origin);
    }
}

static void add_to_outline(Shapes *shapes, Shape shape)
{
    const vec2s *points = shape.points;
    const float reach = shape.radius + 1.0f;
    const Box box = frame_box(shapes->frame,
                              min_float(points[0].x, min_float(points[1].x, points[2].x)) - reach,
                              min_float(points[0].y, min_float(points[1].y, points[2].y)) - reach,
                              max_float(points[0].x, max_float(points[1].x, points[2].x)) + reach,
                              max_float(points[0].y, max_float(points[1].y, points[2].y)) + reach);
    const Box old = box_is_empty(shapes->outline) ? box : shapes->outline;
    if (!box_is_empty(box)) {
        add(shapes, shape, box);
        shapes->outline =
            (Box){(int16_t)min_int(old.left, box.left), (int16_t)min_int(old.top, box.top),
                  (int16_t)max_int(old.right, box.right), (int16_t)max_int(old.bottom, box.bottom)};
    }
}

void shapes_add_line(Shapes *shapes, vec2s from, vec2s to, float width)
{
    add_to_outline(shapes,
                   (Shape){.kind = SHAPE_LINE, .radius = 0.5f * width, .points = {from, to, to}});
}

void shapes_add_triangle(Shapes *shapes, const vec2s corners[3], float margin)
{
    add_to_outline(shapes, (Shape){.kind = SHAPE_TRIANGLE,
                                   .radius = margin,
                                   .points = {corners[0], corners[1], corners[2]}});
}

void shapes_fill(Shapes *shapes, Rgb color, float opacity)
{
    add(shapes, (Shape){.kind = SHAPE_FILL, .color = color, .strength = opacity}, shapes->outline);
    shapes->outline = (Box){0};
}

static void add_rect(Shapes *shapes, ShapeKind kind, Rect rect, float kept)
{
    const float corner = PANEL_CORNER * shapes->em;
    const Shape shape = {.kind = kind,
                         .strength = kept,
                         .radius = corner,
                         .points = {{{rect.left + corner, rect.top + corner}},
                                    {{rect.right - corner, rect.bottom - corner}}}};
    add(shapes, shape, frame_box(shapes->frame, rect.left, rect.top, rect.right, rect.bottom));
}

void shapes_add_panel(Shapes *shapes, Rect rect, float kept)
{
    add_rect(shapes, SHAPE_PANEL, rect, kept);
}

void shapes_dim_lines(Shapes *shapes, Rect rect, float kept)
{
    add_rect(shapes, SHAPE_DIMMER, rect, kept);
}

static float square_distance_to_line(vec2s point, vec2s from, vec2s to)
{
    const float dx = to.x - from.x;
    const float dy = to.y - from.y;
    const float x = point.x - from.x;
    const float y = point.y - from.y;
    const float along =
        clamp_float((x * dx + y * dy) / max_float(dx * dx + dy * dy, 1e-6f), 0.0f, 1.0f);
    return (x - along * dx) * (x - along * dx) + (y - along * dy) * (y - along * dy);
}

/* Negative inside. */
static float distance_to_triangle(vec2s point, const vec2s corners[3])
{
    float least = INFINITY;
    int on_left = 0;
    for (int i = 0; i < 3; i++) {
        const vec2s from = corners[i];
        const vec2s to = corners[(i + 1) % 3];
        least = min_float(least, square_distance_to_line(point, from, to));
        on_left += (to.x - from.x) * (point.y - from.y) > (to.y - from.y) * (point.x - from.x);
    }
    return on_left % 3 == 0 ? -sqrtf(least) : sqrtf(least);
}

static float edge_coverage(const Shape *shape, float distance)
{
    return clamp_float(shape->radius + 0.5f - distance, 0.0f, 1.0f);
}

static void trace(const Shape *shape, Box box, Tile *tile)
{
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            const vec2s point = {{(float)x + 0.5f, (float)y + 0.5f}};
            const float distance =
                shape->kind == SHAPE_TRIANGLE
                    ? distance_to_triangle(point, shape->points)
                    : sqrtf(square_distance_to_line(point, shape->points[0], shape->points[1]));
            float *outline = &tile->scratch[tile_offset(tile, x, y)];
            *outline = max_float(*outline, edge_coverage(shape, distance));
        }
    }
}

static void paint_pixel(const Frame *frame, Tile *tile, int offset, Rgb color, float coverage)
{
    if (frame->spec.line_levels > 0) {
        coverage = floorf(coverage * FEW_SHADES + 0.5f) / FEW_SHADES;
    }
    tile->color.red[offset] =
        mix_float(tile->color.red[offset], (float)color.red / 255.0f, coverage);
    tile->color.green[offset] =
        mix_float(tile->color.green[offset], (float)color.green / 255.0f, coverage);
    tile->color.blue[offset] =
        mix_float(tile->color.blue[offset], (float)color.blue / 255.0f, coverage);
    tile->coverage[offset] = mix_float(tile->coverage[offset], 1.0f, coverage);
    tile->layer[offset] = coverage >= 0.5f ? LAYER_LINE : tile->layer[offset];
}

static void fill(const Frame *frame, const Shape *shape, Box box, Tile *tile)
{
    for (int y = box.top; y < box.bottom; y++) {
        for (int at = tile_offset(tile, box.left, y); at < tile_offset(tile, box.right, y); at++) {
            if (tile->scratch[at] > 0.0f) {
                paint_pixel(frame, tile, at, shape->color, tile->scratch[at] * shape->strength);
                tile->scratch[at] = 0.0f;
            }
        }
    }
}

static void draw_glyph(const Shapes *shapes, const Shape *shape, Box box, Tile *tile)
{
    const Glyph *glyph = &shape->glyph;
    const uint8_t *mask = font_mask(shapes->font, glyph->mask);
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            const uint8_t ink = mask[(y - glyph->top) * glyph->width + x - glyph->left];
            if (ink > 0) {
                paint_pixel(shapes->frame, tile, tile_offset(tile, x, y), shape->color,
                            min_float((float)ink * GLYPH_WEIGHT, 1.0f));
            }
        }
    }
}

static void scale_planes(ColorPlanes *planes, int offset, float share)
{
    planes->red[offset] *= share;
    planes->green[offset] *= share;
    planes->blue[offset] *= share;
}

static void fade(const Shape *shape, Box box, Tile *tile)
{
    const bool is_panel = shape->kind == SHAPE_PANEL;
    for (int y = box.top; y < box.bottom; y++) {
        const float down = (float)y + 0.5f;
        const float dy = down - clamp_float(down, shape->points[0].y, shape->points[1].y);
        for (int x = box.left; x < box.right; x++) {
            const int at = tile_offset(tile, x, y);
            if (!is_panel && (tile->nearness[at] > 0.0f || tile->layer[at] > LAYER_LINE)) {
                continue;
            }
            const float across = (float)x + 0.5f;
            const float dx = across - clamp_float(across, shape->points[0].x, shape->points[1].x);
            const float share =
                mix_float(1.0f, shape->strength, edge_coverage(shape, sqrtf(dx * dx + dy * dy)));
            scale_planes(&tile->color, at, share);
            tile->coverage[at] *= share;
            tile->layer[at] = is_panel && share < 0.5f ? LAYER_EMPTY : tile->layer[at];
            if (is_panel && tile->glowing) {
                scale_planes(&tile->glow, at, share);
            }
        }
    }
}

void shapes_draw(const void *shapes, const Frame *frame, Tile *tile)
{
    const Shapes *self = shapes;
    const Bin bin = bins_of_tile(&self->bins, tile);
    bool traced = false;
    for (size_t i = 0; i < bin.count; i++) {
        const Shape *shape = &self->list.items[bin.items[i]];
        const Box box = box_overlap(self->bins.boxes.items[bin.items[i]], tile->box);
        switch (shape->kind) {
        case SHAPE_GLYPH:
            tile_open(tile);
            draw_glyph(self, shape, box, tile);
            break;
        case SHAPE_LINE:
        case SHAPE_TRIANGLE:
            tile_open(tile);
            trace(shape, box, tile);
            traced = true;
            break;
        case SHAPE_FILL:
            if (traced) {
                fill(frame, shape, box, tile);
            }
            traced = false;
            break;
        case SHAPE_PANEL:
        case SHAPE_DIMMER:
            if (tile->drawn) {
                fade(shape, box, tile);
            }
            break;
        }
    }
}
