#include "app/live/painter.h"

#include <math.h>

#include "app/live/choice.h"
#include "base/bounds.h"
#include "base/clock.h"
#include "base/scalar.h"
#include "output/text/overlay/labels.h"

/* A picture that has stood still for this long is being looked at. */
static const double REST_SECONDS = 0.4;

/* Each step of a fade changes every pixel that is drawn, so a slow link gets only so many. */
static const float FADE_STEPS = 4.0f;

/* The first format gives -s its unit, so that the picture keeps its size in the others. */
static Area size_limit(const Painter *painter, const OutputType *format)
{
    const TerminalTraits *traits = &terminal_capabilities(painter->terminal)->traits;
    const Area size = painter->options->size;
    if (size.width == 0) {
        return (Area){MAX_IMAGE_SIDE, MAX_IMAGE_SIDE};
    }
    return format->medium == MEDIUM_TERMINAL_CELLS
               ? (Area){size.width * traits->cell_width, size.height * traits->cell_height}
               : size;
}

void painter_choose(Painter *painter)
{
    const Capabilities *caps = terminal_capabilities(painter->terminal);
    const char *doubt = NULL;
    const OutputType *format =
        painter->named ? choice_named(caps, painter->named, &doubt) : choice_best(caps);
    /* A terminal that has said nothing may only be late. */
    if (doubt && painter->pictures == 0 && (caps->answers.attributes || format != painter->named)) {
        caption_notice(painter->caption, "%s: %s%s", painter->named->name, doubt,
                       format == painter->named ? "; v tries others" : "");
    }
    if (painter->named == painter->options->format || painter->size_limit.width == 0) {
        painter->size_limit = size_limit(painter, format);
    }
    const QualityRequest request = {
        .caps = caps,
        .format = format,
        .may_change_format = !painter->named,
        .may_change_depth = !painter->options->color_given,
        .display_depth = display_depth(terminal_display(painter->terminal)),
    };
    quality_table_build(&painter->quality, request, terminal_pacer(painter->terminal));
    painter->place = painter->quality.governor.level;
    painter_put_away(painter);
    painter->layout_stale = true;
}

static ScreenLayout lay_out(const Painter *painter)
{
    const Capabilities *caps = terminal_capabilities(painter->terminal);
    const bool is_text = painter->level.format->medium == MEDIUM_TERMINAL_CELLS;
    const Area cell = {caps->traits.cell_width, caps->traits.cell_height};
    ScreenLayout layout = {
        .caption = caption_lay_out(painter->caption, caps->window.columns, caps->window.rows)};
    const int columns = caps->window.columns - layout.caption.help_columns;
    /* Pixels on the last row would scroll the screen. */
    const int rows = min_int(layout.caption.top_rows, caps->window.rows - !is_text);
    layout.pixels = (Area){min_int(columns * cell.width, painter->size_limit.width),
                           min_int(rows * cell.height, painter->size_limit.height)};
    if (painter->fb_screen) {
        const ImageSpec screen = output_wanted(painter->output, painter->size_limit);
        layout.pixels = (Area){screen.width, screen.height};
    }
    layout.area = layout.pixels;
    if (is_text) {
        layout.area = (Area){layout.pixels.width / cell.width, layout.pixels.height / cell.height};
    }
    return layout;
}

static bool open_output(Painter *painter, QualityLevel level, Error *error)
{
    OutputConfig config = {
        .compute = painter->compute,
        .fps = painter->fps,
        .live = true,
        .use_libsixel = painter->use_libsixel,
        .traits = terminal_capabilities(painter->terminal)->traits,
    };
    config.traits.color_depth = level.depth;
    config.traits.glyphs = viewer_glyphs(painter->symbols, config.traits.glyphs);
    painter_put_away(painter);
    painter->output = output_open(level.format, &config, error);
    painter->layout_stale = true;
    if (painter->output && level.format->medium == MEDIUM_SCREEN) {
        return (painter->fb_screen = fb_screen_open(error)) != NULL;
    }
    return painter->output != NULL;
}

double painter_polish_due(const Painter *painter, bool at_rest)
{
    const bool is_rough =
        painter->encoded.unfinished || painter->place > quality_level_at_rest(&painter->quality);
    return is_rough && at_rest ? painter->pictured_at + REST_SECONDS : INFINITY;
}

float painter_follow_fade(Painter *painter, float fade, double now)
{
    if (fade > 0.0f) {
        governor_expect_change(&painter->quality.governor, now);
    }
    const bool is_costly = painter->place > 0 && painter->output &&
                           painter->level.format->medium != MEDIUM_TERMINAL_CELLS;
    return is_costly ? roundf(fade * FADE_STEPS) / FADE_STEPS : fade;
}

static QualityLevel choose_level(Painter *painter, bool at_rest, double now)
{
    QualityTable *quality = &painter->quality;
    if (painter->picture_stale) {
        governor_review(&quality->governor, terminal_pacer(painter->terminal), now);
        painter->place = quality->governor.level;
    } else if (now >= painter_polish_due(painter, at_rest)) {
        painter->place = quality_level_at_rest(quality);
        painter->redraw = painter->picture_stale = true;
    }
    return quality->levels[painter->place];
}

bool painter_prepare(Painter *painter, bool at_rest, double now, Error *error)
{
    const bool may_reshape = painter->may_reshape || painter->layout_stale;
    const QualityLevel level = choose_level(painter, at_rest, now);
    const bool is_open = painter->output && level.format == painter->level.format &&
                         level.depth == painter->level.depth;
    if (!is_open && !open_output(painter, level, error)) {
        return false;
    }
    painter->level = level;
    output_set_quality(painter->output, level.format_level);
    if (painter->layout_stale) {
        painter->layout = lay_out(painter);
        const Area area = painter->layout.area;
        if (painter->layout.caption.help_columns == 0 && !painter->caption->prompt.open &&
            area.width > 0 && area.height > 0) {
            const bool has_marks = output_wanted(painter->output, area).mark_radius > 0.0f;
            painter->glyph_cells = has_marks ? area : (Area){0, 0};
        }
        terminal_clear(painter->terminal);
        painter->redraw = painter->picture_stale = true;
        painter->layout_stale = false;
    }
    /* Neither help, alerts nor a change of level is a reason to pour a tank into a new shape. */
    const CaptionLayout *caption = &painter->layout.caption;
    painter->may_reshape = may_reshape && caption->help_columns == 0 && caption->alert_rows == 0;
    return true;
}

bool painter_paint(Painter *painter, const Viewer *viewer, const Snapshot *snapshot,
                   FrameCost *cost, Error *error)
{
    const Area area = painter->layout.area;
    painter->encoded.unfinished = false;
    if (area.width == 0 || area.height == 0) {
        return true;
    }
    const double start = clock_seconds();
    const ImageSpec spec = output_wanted(painter->output, area);
    painter->aspect = image_spec_aspect(&spec);
    painter->window_aspect = painter->may_reshape ? painter->aspect : painter->window_aspect;
    painter->may_reshape = false;
    const RenderRequest request = viewer_request(viewer, snapshot, spec);
    const Image *image = renderer_draw(painter->renderer, &request, error);
    if (image) {
        painter->hotspots = spec.labels_as_text
                                ? labels_hotspots(image, snapshot, area.width, area.height)
                                : image->hotspots;
    }
    if (image && painter->fb_screen) {
        image =
            fb_screen_mark(painter->fb_screen, painter->caption, painter->pointer, image, error);
    }
    const OutputFrame frame = {
        .number = painter->pictures,
        .snapshot = request.snapshot,
        .image = image,
        .redraw = painter->redraw,
        .max_bytes = quality_max_bytes(&painter->quality, terminal_pacer(painter->terminal))};
    const double drawn = clock_seconds();
    painter->encoded.cells = NULL;
    if (!frame.image || !output_present(painter->output, &frame, &painter->encoded, error)) {
        return false;
    }
    if (painter->encoded.cells) {
        display_put_cells(terminal_display(painter->terminal), painter->encoded.cells);
    }
    painter->redraw = false;
    cost->render_seconds = drawn - start;
    cost->encode_seconds = clock_seconds() - drawn;
    return true;
}

UserInput painter_place(const Painter *painter, UserInput input)
{
    const Capabilities *caps = terminal_capabilities(painter->terminal);
    const Area cell = {caps->traits.cell_width, caps->traits.cell_height};
    const Area window = {caps->window.columns * cell.width, caps->window.rows * cell.height};
    /* For the framebuffer, the whole terminal is a touchpad. */
    const Area picture = painter->fb_screen ? window : painter->layout.pixels;
    input.x *= (float)cell.width / (float)max_int(picture.width, 1);
    input.y *= (float)cell.height / (float)max_int(picture.height, 1);
    input.placed = input.kind != INPUT_KEY;
    return input;
}

UserInput painter_place_in_panel(const Painter *painter, UserInput input)
{
    if (painter->fb_screen) {
        fb_screen_locate(painter->fb_screen, &input);
        return input;
    }
    const UserInput cell = painter_place(painter, (UserInput){.x = 1.0f, .y = 1.0f});
    const CaptionLayout *layout = &painter->layout.caption;
    input.x = input.x / cell.x - (float)(layout->columns - layout->help_columns);
    input.y /= cell.y;
    return input;
}

void painter_put_away(Painter *painter)
{
    fb_screen_close(painter->fb_screen);
    painter->fb_screen = NULL;
    output_close(painter->output);
    painter->output = NULL;
}

void painter_release(Painter *painter)
{
    painter_put_away(painter);
    renderer_destroy(painter->renderer);
    buffer_release(&painter->encoded.bytes);
}
