#include "term/capabilities.h"

#include <string.h>
#include <strings.h>

#include "base/scalar.h"

/* What no query reveals. A row applies when the terminal's version begins with its name. */
typedef struct Quirks {
    const char *name;
    bool true_color;
    bool keeps_under;
    bool synchronizes;
    bool spoils_kitty; /* It takes the test image, but not one that comes in pieces. */
    bool relays;       /* A multiplexer: it may claim sixel and show none. */
    int largest_image; /* Each way, for when it does not say. */
} Quirks;

static const Quirks known_terminals[] = {
    {"XTerm", .true_color = true, .keeps_under = true, .largest_image = 1000},
    {"foot", .true_color = true, .synchronizes = true, .keeps_under = true},
    {"mlterm", .true_color = true},
    {"kitty", .true_color = true, .synchronizes = true},
    {"ghostty", .true_color = true, .synchronizes = true},
    {"WezTerm", .true_color = true, .synchronizes = true},
    {"iTerm2", .true_color = true, .synchronizes = true, .spoils_kitty = true},
    {"Konsole", .true_color = true},
    {"VTE", .true_color = true},
    {"tmux", .relays = true, .largest_image = 600}, /* It drops an image of over 1 MiB. */
    {"Zellij", .relays = true},
};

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
    for (size_t i = 0; i < COUNT_OF(known_terminals); i++) {
        if (begins_with(answers->version, known_terminals[i].name)) {
            return known_terminals[i];
        }
    }
    return (Quirks){.relays = environment->multiplexed ||
                              begins_with(environment->term, "screen") ||
                              begins_with(environment->term, "tmux")};
}

static ColorDepth decide_color(const Environment *environment, Quirks quirks, const char **reason)
{
    if (environment->no_color) {
        *reason = "NO_COLOR is set";
        return COLOR_DEPTH_NONE;
    }
    const int colors = environment->terminfo_colors;
    const bool announced = strcmp(environment->colorterm, "truecolor") == 0 ||
                           strcmp(environment->colorterm, "24bit") == 0;
    /* A multiplexer inherits COLORTERM from a terminal that it may not match. */
    if (colors >= 8 && (quirks.true_color || (announced && !quirks.relays))) {
        *reason = quirks.true_color ? "known of this terminal" : "from COLORTERM";
        return COLOR_DEPTH_TRUE;
    }
    *reason = "from terminfo";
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

static bool decide_sixel(const Answers *answers, Quirks quirks, const char **reason)
{
    if (!answers->attributes) {
        *reason = "the terminal did not answer";
    } else if (!answers->sixel) {
        *reason = "the terminal does not list it";
    } else if (quirks.relays) {
        *reason = "a multiplexer lists it even when it cannot show it";
    } else {
        *reason = "the terminal lists it";
        return true;
    }
    return false;
}

static bool decide_kitty(const Answers *answers, Quirks quirks, const char **reason)
{
    if (quirks.relays) {
        *reason = "a multiplexer does not pass it on";
    } else if (!answers->kitty) {
        *reason = "the terminal did not take a test image";
    } else if (quirks.spoils_kitty) {
        *reason = "this terminal is said to drop large images";
    } else {
        *reason = "the terminal took a test image";
        return true;
    }
    return false;
}

Capabilities capabilities_detect(const Environment *environment, const Answers *answers,
                                 WindowSize window)
{
    const Quirks quirks = find_quirks(environment, answers);
    Capabilities caps = {.answers = *answers,
                         .window = window,
                         .multiplexed = quirks.relays,
                         .remote = environment->remote,
                         .synchronizes = quirks.synchronizes};
    const PixelSize cell = decide_cell(answers, window, &caps.cell_reason);
    const PixelSize largest = answers->largest_image.width > 0
                                  ? answers->largest_image
                                  : (PixelSize){quirks.largest_image, quirks.largest_image};
    caps.traits = (TerminalTraits){
        .color_depth = decide_color(environment, quirks, &caps.color_reason),
        .background = answers->background,
        .unicode = environment->unicode,
        .cell_width = cell.width,
        .cell_height = cell.height,
        .sixel = decide_sixel(answers, quirks, &caps.sixel_reason),
        .sixel_registers = answers->registers > 1 ? answers->registers : USUAL_REGISTERS,
        .sixel_max_width = largest.width,
        .sixel_max_height = largest.height,
        .sixel_keeps_under = quirks.keeps_under,
        .kitty = decide_kitty(answers, quirks, &caps.kitty_reason),
        .linux_console = environment->console,
    };
    return caps;
}
