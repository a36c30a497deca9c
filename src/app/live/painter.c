#include "app/live/painter.h"

#include <math.h>

#include "app/live/caption.h"
#include "app/live/choice.h"
#include "app/live/fb_screen.h"
#include "app/scene_look.h"
#include "base/bounds.h"
#include "base/clock.h"
#include "base/scalar.h"

/* With fewer columns than this beside the help, there is no picture. */
enum {
    NARROWEST_BESIDE_HELP = 12
};

/* A picture that has stood still for this long is being looked at. */
static const double REST_SECONDS = 0.4;

/* The first format gives -s its unit, so that the picture keeps its size in the others. */
static Area size_limit(const Show *show, const OutputType *format)
{
    const TerminalTraits *traits = &terminal_capabilities(show->terminal)->traits;
    const Area size = show->options->size;
    if (size.width == 0) {
        return (Area){MAX_IMAGE_SIDE, MAX_IMAGE_SIDE};
    }
    return format->medium == MEDIUM_TERMINAL_CELLS
               ? (Area){size.width * traits->cell_width, size.height * traits->cell_height}
               : size;
}

void painter_choose(Show *show)
{
    Painter *painter = &show->painter;
    const Capabilities *caps = terminal_capabilities(show->terminal);
    const char *doubt = NULL;
    const OutputType *format =
        painter->named ? choice_named(caps, painter->named, &doubt) : choice_best(caps);
    /* A terminal that has said nothing may only be late. */
    if (doubt && show->pictures == 0 && (caps->answers.attributes || format != painter->named)) {
        show_notice(show, "%s: %s%s", painter->named->name, doubt,
                    format == painter->named ? "; v tries others" : "");
    }
    if (painter->named == show->options->format || painter->size_limit.width == 0) {
        painter->size_limit = size_limit(show, format);
    }
    const QualityRequest request = {
        .caps = caps,
        .format = format,
        .may_change_format = !painter->named,
        .may_change_depth = !show->options->color_given,
        .display_depth = display_depth(terminal_display(show->terminal)),
    };
    quality_table_build(&painter->quality, request, terminal_pacer(show->terminal));
    painter->place = painter->quality.governor.level;
    painter_put_away(painter);
    show->layout_stale = true;
}

static ScreenLayout lay_out(const Show *show)
{
    const Capabilities *caps = terminal_capabilities(show->terminal);
    const Painter *painter = &show->painter;
    const bool is_text = painter->level.format->medium == MEDIUM_TERMINAL_CELLS;
    const Area cell = {caps->traits.cell_width, caps->traits.cell_height};
    ScreenLayout layout = {.has_status = !show->status_hidden};
    int columns = caps->window.columns;
    if (show->help_open) {
        const int wanted = caption_help_columns(show);
        layout.help_columns = columns - wanted < NARROWEST_BESIDE_HELP ? columns : wanted;
        columns -= layout.help_columns;
    }
    layout.alert_rows = caption_alert_rows(show);
    /* Pixels on the last row would scroll the screen. */
    const int rows = caps->window.rows - max_int(layout.has_status + layout.alert_rows, !is_text);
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

static bool open_output(Show *show, QualityLevel level, Error *error)
{
    Painter *painter = &show->painter;
    OutputConfig config = {
        .compute = show->compute,
        .fps = show->fps,
        .live = true,
        .use_libsixel = show->own_scene->sixel_encoder == SIXEL_ENCODER_LIBSIXEL,
        .traits = terminal_capabilities(show->terminal)->traits,
    };
    config.traits.color_depth = level.depth;
    config.traits.glyphs = scene_glyphs(show->own_scene, config.traits.glyphs);
    painter_put_away(painter);
    painter->output = output_open(level.format, &config, error);
    show->layout_stale = true;
    if (painter->output && level.format->medium == MEDIUM_SCREEN) {
        return (painter->fb_screen = fb_screen_open(error)) != NULL;
    }
    return painter->output != NULL;
}

double painter_polish_due(const Show *show)
{
    const Painter *painter = &show->painter;
    const bool is_rough = painter->place > quality_level_at_rest(&painter->quality);
    const bool rests = (show->paused || show->moment->ended) && !show->moment->skipping;
    return is_rough && rests ? show->pictured_at + REST_SECONDS : INFINITY;
}

static QualityLevel choose_level(Show *show, double now)
{
    Painter *painter = &show->painter;
    QualityTable *quality = &painter->quality;
    if (show->picture_stale) {
        governor_review(&quality->governor, terminal_pacer(show->terminal), now);
        painter->place = quality->governor.level;
    } else if (now >= painter_polish_due(show)) {
        painter->place = quality_level_at_rest(quality);
        painter->redraw = show->picture_stale = true;
    }
    return quality->levels[painter->place];
}

/* Only where each small body takes a glyph. The help comes and goes, and does not count. */
static void fit_scenes(const Show *show)
{
    const Area area = show->painter.layout.area;
    if (!show->help_open && area.width > 0 && area.height > 0) {
        const bool has_marks = output_wanted(show->painter.output, area).mark_radius > 0.0f;
        simulator_order(show->simulator,
                        (Order){.kind = ORDER_FIT, .cells = has_marks ? area : (Area){0, 0}});
    }
}

bool painter_prepare(Show *show, double now, Error *error)
{
    Painter *painter = &show->painter;
    /* Neither help, alerts nor a change of level is a reason to pour a tank into a new shape. */
    painter->may_reshape = (painter->may_reshape || show->layout_stale) && !show->help_open &&
                           caption_alert_rows(show) == 0;
    const QualityLevel level = choose_level(show, now);
    const bool is_open = painter->output && level.format == painter->level.format &&
                         level.depth == painter->level.depth;
    if (!is_open && !open_output(show, level, error)) {
        return false;
    }
    painter->level = level;
    output_set_quality(painter->output, level.format_level);
    if (show->layout_stale) {
        painter->layout = lay_out(show);
        fit_scenes(show);
        terminal_clear(show->terminal);
        painter->redraw = show->picture_stale = true;
        show->layout_stale = false;
    }
    return true;
}

RenderRequest painter_request(const Show *show)
{
    const Snapshot *snapshot = &show->moment->snapshot;
    return (RenderRequest){.snapshot = snapshot,
                           .view = camera_view(&show->camera, snapshot, show->painter.aspect),
                           .look = show->look};
}

static void follow_aspect(Show *show, float aspect)
{
    Painter *painter = &show->painter;
    if (painter->may_reshape && aspect != painter->told_aspect) {
        show_command(show, (Command){.kind = COMMAND_RESHAPE, .aspect = aspect});
        painter->told_aspect = aspect;
    }
    painter->may_reshape = false;
    painter->aspect = aspect;
}

bool painter_paint(Show *show, FrameCost *cost, Error *error)
{
    Painter *painter = &show->painter;
    const Area area = painter->layout.area;
    if (area.width == 0 || area.height == 0) {
        return true;
    }
    const double start = clock_seconds();
    const ImageSpec spec = output_wanted(painter->output, area);
    follow_aspect(show, image_spec_aspect(&spec));
    RenderRequest request = painter_request(show);
    request.spec = spec;
    const Image *image = renderer_draw(painter->renderer, &request, error);
    if (image && painter->fb_screen) {
        image = fb_screen_mark(painter->fb_screen, show, image, error);
    }
    const OutputFrame frame = {.number = show->pictures,
                               .snapshot = request.snapshot,
                               .image = image,
                               .redraw = painter->redraw};
    const double drawn = clock_seconds();
    painter->encoded.cells = NULL;
    if (!frame.image || !output_present(painter->output, &frame, &painter->encoded, error)) {
        return false;
    }
    if (painter->encoded.cells) {
        display_put_cells(terminal_display(show->terminal), painter->encoded.cells);
    }
    painter->redraw = false;
    cost->render_seconds = drawn - start;
    cost->encode_seconds = clock_seconds() - drawn;
    return true;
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
