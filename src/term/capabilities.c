#include "term/capabilities.h"

#include <string.h>
#include <strings.h>

#include "base/scalar.h"

/* A VT340's cell, which Windows Terminal also draws sixel to. */
static const PixelSize USUAL_CELL = {10, 20};

/* What some SSH clients report for any window. */
static const PixelSize MADE_UP_WINDOW = {640, 480};

enum {
    USUAL_REGISTERS = 256,
    NARROWEST_CELL = 2,
    WIDEST_CELL = 128,
    TALLEST_CELL_IN_WIDTHS = 4,
};

static bool begins_with(const char *text, const char *prefix)
{
    return strncasecmp(text, prefix, strlen(prefix)) == 0;
}

/* A terminal that gives its name is believed: one started from tmux inherits tmux's variables. */
static Quirks find_quirks(const Environment *environment, const Answers *answers)
{
    Quirks quirks;
    if (!quirks_find(answers->version, &quirks)) {
        quirks.multiplexer = environment->multiplexed || begins_with(environment->term, "screen") ||
                             begins_with(environment->term, "tmux");
    }
    return quirks;
}

static ColorDepth decide_color(const Environment *environment, Capabilities *caps)
{
    if (environment->no_color) {
        caps->color_reason = "NO_COLOR is set";
        return COLOR_DEPTH_NONE;
    }
    const int colors = environment->terminfo_colors;
    const bool announced = strcmp(environment->colorterm, "truecolor") == 0 ||
                           strcmp(environment->colorterm, "24bit") == 0;
    /* A multiplexer inherits COLORTERM from a terminal that it may not match. */
    const char *true_color = caps->clients.true_color          ? "tmux says so"
                             : caps->quirks.true_color         ? "known of this terminal"
                             : announced && !caps->multiplexed ? "from COLORTERM"
                                                               : NULL;
    if (colors >= 8 && true_color) {
        caps->color_reason = true_color;
        return COLOR_DEPTH_TRUE;
    }
    caps->color_reason = "from terminfo";
    if (colors >= 256) {
        return colors > 256 ? COLOR_DEPTH_TRUE : COLOR_DEPTH_256;
    }
    return colors >= 8 ? COLOR_DEPTH_16 : COLOR_DEPTH_NONE;
}

static bool is_plausible(PixelSize cell)
{
    return cell.width >= NARROWEST_CELL && cell.width <= WIDEST_CELL && cell.height >= cell.width &&
           cell.height <= TALLEST_CELL_IN_WIDTHS * cell.width;
}

static PixelSize share_of(PixelSize whole, WindowSize window)
{
    return (PixelSize){whole.width / window.columns, whole.height / window.rows};
}

bool window_cell(WindowSize window, PixelSize *cell)
{
    const bool made_up = window.pixels.width == MADE_UP_WINDOW.width &&
                         window.pixels.height == MADE_UP_WINDOW.height;
    if (made_up || !is_plausible(share_of(window.pixels, window))) {
        return false;
    }
    *cell = share_of(window.pixels, window);
    return true;
}

static PixelSize decide_cell(const Answers *answers, WindowSize window, const char **reason)
{
    if (is_plausible(answers->cell)) {
        *reason = "as the terminal says";
        return answers->cell;
    }
    PixelSize cell;
    if (window_cell(window, &cell)) {
        *reason = "from the tty's size";
        return cell;
    }
    /* Some give the largest image here, whatever the window. */
    const bool is_window = answers->image_room.width < answers->largest_image.width ||
                           answers->image_room.height < answers->largest_image.height;
    if (is_window && is_plausible(share_of(answers->image_room, window))) {
        *reason = "from the room for an image";
        return share_of(answers->image_room, window);
    }
    *reason = "assumed";
    return USUAL_CELL;
}

static bool decide_sixel(Capabilities *caps)
{
    const bool in_tmux = caps->clients.count > 0;
    if (!caps->answers.attributes) {
        caps->sixel_reason = "the terminal did not answer";
    } else if (!caps->answers.sixel) {
        caps->sixel_reason =
            in_tmux ? "this tmux is built without it" : "the terminal does not list it";
    } else if (caps->multiplexed && !caps->clients.sixel) {
        caps->sixel_reason = in_tmux ? "the terminal outside tmux lacks it"
                                     : "a multiplexer lists it even when it cannot show it";
    } else {
        caps->sixel_reason =
            in_tmux ? "tmux and the terminal outside have it" : "the terminal lists it";
        return true;
    }
    return false;
}

static bool decide_placeholders(const TmuxStatus *tmux, const Environment *environment,
                                const char **reason)
{
    if (!tmux->clients.placeholders) {
        *reason = "the terminal outside tmux has no Unicode placeholders";
    } else if (!environment->unicode) {
        *reason = "placeholders need a UTF-8 locale";
    } else if (tmux->passthrough != PASSTHROUGH_ON) {
        *reason = "allow-passthrough is off for this pane";
    } else {
        *reason = "through tmux, by Unicode placeholders";
        return true;
    }
    return false;
}

static bool decide_kitty(Capabilities *caps)
{
    if (caps->multiplexed) {
        caps->kitty_reason = "a multiplexer does not pass it on";
    } else if (!caps->answers.kitty) {
        caps->kitty_reason = "the terminal did not take a test image";
    } else if (caps->quirks.spoils_kitty) {
        caps->kitty_reason = "this terminal is said to drop large images";
    } else {
        caps->kitty_reason = caps->answers.kitty_shared_memory
                                 ? "the terminal took a test image from shared memory"
                                 : "the terminal took a test image";
        return true;
    }
    return false;
}

Capabilities capabilities_detect(const Environment *environment, const Answers *answers,
                                 const TmuxStatus *tmux, WindowSize window)
{
    const Quirks quirks = find_quirks(environment, answers);
    const bool in_tmux = tmux->clients.count > 0;
    Capabilities caps = {.answers = *answers,
                         .window = window,
                         .quirks = quirks,
                         .clients = tmux->clients,
                         .multiplexed = quirks.multiplexer || in_tmux,
                         .remote = in_tmux ? tmux->clients.remote : environment->remote};
    const PixelSize cell = decide_cell(answers, window, &caps.cell_reason);
    const PixelSize largest = answers->largest_image.width > 0 && !caps.multiplexed
                                  ? answers->largest_image
                                  : (PixelSize){quirks.largest_image, quirks.largest_image};
    const bool kitty =
        in_tmux ? decide_placeholders(tmux, environment, &caps.kitty_reason) : decide_kitty(&caps);
    caps.traits = (TerminalTraits){
        .color_depth = decide_color(environment, &caps),
        .background = answers->background,
        .unicode = environment->unicode && (!in_tmux || tmux->clients.unicode),
        .glyphs = in_tmux ? tmux->clients.glyphs : quirks.glyphs,
        .cell_width = cell.width,
        .cell_height = cell.height,
        .cell_is_exact = is_plausible(answers->cell),
        .sixel = decide_sixel(&caps),
        .sixel_registers = answers->registers > 1 ? answers->registers : USUAL_REGISTERS,
        .sixel_max_width = largest.width,
        .sixel_max_height = largest.height,
        .sixel_keeps_under = quirks.keeps_under,
        .sixel_through_tmux = caps.multiplexed,
        .kitty = kitty,
        .kitty_placeholders = kitty && in_tmux,
        .kitty_shared_memory = kitty && answers->kitty_shared_memory,
        .linux_console = environment->console,
    };
    const unsigned hues = (1U << CORNER_WHITE) - (1U << CORNER_RED);
    caps.traits.has_palette = (answers->palette_told & hues) == hues;
    memcpy(caps.traits.palette, answers->palette, sizeof answers->palette);
    caps.synchronizes = quirks.synchronizes || (kitty && !in_tmux);
    return caps;
}
