#include "render/overlay/panels.h"

#include <stdlib.h>

#include "render/overlay/aids.h"
#include "render/overlay/style.h"

/* In ems. */
static const float SWATCH_SIDE = 0.72f;
static const float SWATCH_ADVANCE = 1.15f;
static const float TITLE_SIZE = 1.8f;
static const float CLOCK_SIZE = 1.25f;
static const float TOP_LINE = 3.2f;    /* Where the title ends. */
static const float SCALE_SIZE = 0.85f; /* Of the plot's numbers. */
static const float PLOT_WIDTH = 20.0f;
static const float PLOT_HEIGHT = 10.0f;
static const float CURVE_WIDTH = 0.125f;
static const float RULE_WIDTH = 0.07f;

static const float MAX_PLOT_SHARE = 0.42f; /* Of the picture's width, and of its height. */
static const float RULE_OPACITY = 0.35f;
static const float HIDDEN_FADE = 0.75f; /* Of the text of a row that is hidden. */

enum {
    MIN_CONTRAST = 64, /* Between a swatch and the background, in any sRGB byte. */
};

static bool stands_out(Rgb color, Rgb background)
{
    return abs(color.red - background.red) >= MIN_CONTRAST ||
           abs(color.green - background.green) >= MIN_CONTRAST ||
           abs(color.blue - background.blue) >= MIN_CONTRAST;
}

static void add_disc(Shapes *shapes, vec2s center, float side, Rgb color)
{
    shapes_add_line(shapes, center, center, side);
    shapes_fill(shapes, color, 1.0f);
}

static void add_swatch(Shapes *shapes, vec2s center, LinearRgb color, Rgb rim)
{
    const Frame *frame = shapes->frame;
    const Rgb swatch = frame_flat_color(frame, color, 1.0f);
    const bool on_any_page = frame->spec.keep_alpha && !frame->look.opaque;
    float side = SWATCH_SIDE * shapes->em;
    if (!stands_out(swatch, frame->background) ||
        (on_any_page && !stands_out(swatch, (Rgb){255, 255, 255}))) {
        add_disc(shapes, center, side, rim);
        side *= 0.72f;
    }
    add_disc(shapes, center, side, swatch);
}

/* A row that would pass `floor` is left out. */
static Rect add_legend(Shapes *shapes, float floor)
{
    const LegendRowList *legend = &shapes->frame->snapshot->legend;
    const float em = shapes->em;
    const float pitch = floorf(LINE_PITCH * em);
    const float start = (MARGIN + PADDING) * em;
    const TextStyle style = style_text(shapes, 1.0f, false);
    const size_t rows = min_size(legend->count, (size_t)max_float((floor - start) / pitch, 0.0f));
    if (rows == 0 || !shapes->frame->look.labels) {
        return (Rect){0};
    }
    float width = 0.0f;
    for (const LegendRow *row = legend->items; row < legend->items + rows; row++) {
        const float indent = row->has_swatch ? SWATCH_ADVANCE * em : 0.0f;
        width = max_float(width, indent + shapes_text_width(shapes, row->text, style));
    }
    const Rect panel = {MARGIN * em, MARGIN * em, start + width + PADDING * em,
                        start + (float)rows * pitch};
    shapes_add_panel(shapes, panel, 0.0f);
    for (size_t i = 0; i < rows; i++) {
        const LegendRow *row = &legend->items[i];
        const float middle = floorf(start + 0.4f * em) + (float)i * pitch;
        const vec2s center = {{start + 0.5f * SWATCH_SIDE * em, middle}};
        TextStyle row_style = style;
        if (row->has_swatch) {
            add_swatch(shapes, center, row->color, style.ink);
        }
        if (row->hidden) {
            add_disc(shapes, center, 0.7f * SWATCH_SIDE * em, shapes->frame->background);
            row_style.ink = color_mix(style.ink, shapes->frame->background, HIDDEN_FADE);
        }
        shapes_add_text(shapes, row->text, row_style,
                        start + (row->has_swatch ? SWATCH_ADVANCE * em : 0.0f), middle);
    }
    const float height = (float)shapes->frame->spec.height;
    const float top = floorf(start + 0.4f * em) - 0.5f * pitch;
    Hotspots *hotspots = &shapes->frame->image->hotspots;
    hotspots->legend = (Hotspot){0.0f, top / height, panel.right / (float)shapes->frame->spec.width,
                                 (top + (float)rows * pitch) / height};
    hotspots->legend_rows = rows;
    return panel;
}

static Rect add_top_line(Shapes *shapes, const char *text, TextStyle style, float left)
{
    const float em = shapes->em;
    const float middle = (MARGIN + PADDING + 0.4f * TITLE_SIZE) * em;
    const Rect panel = {left - PADDING * em, middle - 0.7f * style.size,
                        left + shapes_text_width(shapes, text, style) + PADDING * em,
                        middle + 0.8f * style.size};
    shapes_add_panel(shapes, panel, BEHIND_PANEL);
    shapes_add_text(shapes, text, style, left, middle);
    return panel;
}

static Rect add_clock(Shapes *shapes)
{
    const char *clock = shapes->frame->snapshot->annotations.clock;
    if (clock[0] == '\0') {
        return (Rect){0};
    }
    const TextStyle style = style_text(shapes, CLOCK_SIZE, true);
    const float right = (float)shapes->frame->spec.width - (MARGIN + PADDING) * shapes->em;
    return add_top_line(shapes, clock, style, right - shapes_text_width(shapes, clock, style));
}

/* Centred. One that is too long for the room between its neighbours shrinks, then moves aside, and
 * at last is cut. The clock's room is rounded up, so that the title holds still as it runs. */
static Rect add_title(Shapes *shapes, Rect legend, Rect clock)
{
    const char *title = shapes->frame->snapshot->annotations.title;
    const float em = shapes->em;
    const float width = (float)shapes->frame->spec.width;
    const float clock_room = clock.right > 0.0f ? max_float(width - clock.left, 8.5f * em) : 0.0f;
    const float left = legend.right + (MARGIN + PADDING) * em;
    const float right = width - clock_room - (MARGIN + PADDING) * em;
    if (title[0] == '\0' || right - left < em) {
        return (Rect){0};
    }
    TextStyle style = style_text(shapes, TITLE_SIZE, true);
    const float share = (right - left) / max_float(shapes_text_width(shapes, title, style), 1.0f);
    style.size = clamp_float(floorf(style.size * share), em, style.size);
    style.max_width = right - left + 1.0f;
    const float length = shapes_text_width(shapes, title, style);
    return add_top_line(shapes, title, style,
                        max_float(min_float(0.5f * (width - length), right - length), left));
}

static void add_curve(Shapes *shapes, const Plot *plot, Rect area)
{
    const Rgb ink = shapes_ink(shapes->frame, CURVE_INK);
    const float width = max_float(CURVE_WIDTH * shapes->em, 1.5f);
    vec2s last = {0};
    for (size_t i = 0; i < plot->points.count; i++) {
        const vec2s point = {{mix_float(area.left, area.right, plot->points.items[i].x),
                              mix_float(area.bottom, area.top, plot->points.items[i].y)}};
        shapes_add_line(shapes, i > 0 ? last : point, point, width);
        last = point;
    }
    shapes_add_line(shapes, last, last, 3.0f * width);
    shapes_fill(shapes, ink, 1.0f);
}

/* A heading, then the curve between two rules, with the high value above and the low one below. */
static Rect add_plot(Shapes *shapes, float floor)
{
    const Plot *plot = &shapes->frame->snapshot->annotations.plot;
    const ImageSpec *spec = &shapes->frame->spec;
    const float em = shapes->em;
    const float width = min_float(PLOT_WIDTH * em, MAX_PLOT_SHARE * (float)spec->width);
    const float height = min_float(PLOT_HEIGHT * em, MAX_PLOT_SHARE * (float)spec->height);
    const bool above = snapshot_plots_above(shapes->frame->snapshot);
    const float left = above ? (float)spec->width - MARGIN * em - width : MARGIN * em;
    const float bottom = above ? TOP_LINE * em + height : floor - MARGIN * em;
    const Rect panel = {left, bottom - height, left + width, bottom};
    const Rect area = {panel.left + 1.4f * PADDING * em, floorf(panel.top + 2.9f * em) + 0.5f,
                       panel.right - 1.4f * PADDING * em, floorf(bottom - 1.5f * em) + 0.5f};
    if (plot->points.count == 0 || area.bottom - area.top < em || area.right - area.left < 4 * em) {
        return (Rect){0};
    }
    TextStyle heading = style_text(shapes, 1.0f, true);
    TextStyle scale = style_text(shapes, SCALE_SIZE, false);
    heading.max_width = scale.max_width = area.right - area.left;
    shapes_add_panel(shapes, panel, BEHIND_PANEL);
    shapes_add_text(shapes, plot->heading, heading, area.left, panel.top + em);
    shapes_add_text(shapes, plot->high, scale, area.left, area.top - 0.65f * em);
    shapes_add_text(shapes, plot->low, scale, area.left, area.bottom + 0.65f * em);
    const float rule = max_float(RULE_WIDTH * em, 1.0f);
    shapes_add_line(shapes, (vec2s){{area.left, area.top}}, (vec2s){{area.right, area.top}}, rule);
    shapes_add_line(shapes, (vec2s){{area.left, area.bottom}}, (vec2s){{area.right, area.bottom}},
                    rule);
    shapes_fill(shapes, scale.ink, RULE_OPACITY);
    add_curve(shapes, plot, area);
    return panel;
}

void panels_add(Shapes *shapes, Rect taken[PANEL_COUNT])
{
    aids_add_pins(shapes);
    const Rect timeline = aids_add_timeline(shapes);
    const float floor = timeline.top > 0.0f ? timeline.top : (float)shapes->frame->spec.height;
    const bool above = snapshot_plots_above(shapes->frame->snapshot);
    const Rect plot = add_plot(shapes, floor);
    const Rect legend = add_legend(shapes, plot.bottom > 0.0f && !above ? plot.top : floor);
    const Rect axes = aids_add_axes(shapes, floor);
    const Rect clock = add_clock(shapes);
    taken[0] = plot;
    taken[1] = legend;
    taken[2] = clock;
    taken[3] = add_title(shapes, legend, clock);
    taken[4] = timeline;
    taken[5] = axes;
    const float top_line = max_float(clock.bottom, taken[3].bottom);
    taken[6] = aids_add_readout(shapes, above ? max_float(top_line, plot.bottom) : top_line,
                                axes.top > 0.0f ? axes.top : floor);
}
