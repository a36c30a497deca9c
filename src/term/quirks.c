#include "term/quirks.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/scalar.h"

#define XTERM .true_color = true, .keeps_under = true, .largest_image = 1000
#define MODERN .true_color = true, .synchronizes = true, .pixel_mouse = true

/* The first row applies whose name begins the terminal's, and whose version it has reached. */
static const struct {
    const char *name;
    long major;
    long minor;
    Quirks quirks;
} known_terminals[] = {
    {"XTerm", 369, 0, {XTERM, .pixel_mouse = true}},
    {"XTerm", 0, 0, {XTERM, .inverts_sixel_mode = true}},
    {"foot", 1, 20, {MODERN, .keeps_under = true, .glyphs = GLYPHS_OCTANTS}},
    {"foot", 1, 9, {MODERN, .keeps_under = true, .glyphs = GLYPHS_SEXTANTS}},
    {"foot", 0, 0, {MODERN, .keeps_under = true, .inverts_sixel_mode = true}},
    {"kitty", 0, 40, {MODERN, .glyphs = GLYPHS_OCTANTS, .placeholders = true}},
    {"kitty", 0, 28, {MODERN, .glyphs = GLYPHS_SEXTANTS, .placeholders = true}},
    {"kitty", 0, 0, {MODERN, .glyphs = GLYPHS_SEXTANTS}},
    {"ghostty", 1, 2, {MODERN, .glyphs = GLYPHS_OCTANTS, .placeholders = true}},
    {"ghostty", 0, 0, {MODERN, .glyphs = GLYPHS_SEXTANTS, .placeholders = true}},
    {"WezTerm", 0, 0, {MODERN, .glyphs = GLYPHS_SEXTANTS}},
    {"VTE", 7800, 0, {.true_color = true, .glyphs = GLYPHS_OCTANTS}},
    {"VTE", 0, 0, {.true_color = true, .glyphs = GLYPHS_SEXTANTS}},
    {"iTerm2", 0, 0, {.true_color = true, .synchronizes = true, .spoils_kitty = true}},
    {"Konsole", 0, 0, {.true_color = true}},
    {"mlterm", 0, 0, {.true_color = true}},
    {"tmux", 0, 0, {.multiplexer = true, .largest_image = 600}}, /* It drops one of over 1 MiB. */
    {"Zellij", 0, 0, {.multiplexer = true}},
};

static bool has_reached(const char *numbers, long major, long minor)
{
    char *rest;
    const long its_major = strtol(numbers + strcspn(numbers, "0123456789"), &rest, 10);
    const long its_minor = *rest == '.' ? strtol(rest + 1, NULL, 10) : 0;
    return its_major > major || (its_major == major && its_minor >= minor);
}

bool quirks_find(const char *version, Quirks *quirks)
{
    for (size_t i = 0; i < COUNT_OF(known_terminals); i++) {
        const size_t length = strlen(known_terminals[i].name);
        if (strncasecmp(version, known_terminals[i].name, length) == 0 &&
            has_reached(version + length, known_terminals[i].major, known_terminals[i].minor)) {
            *quirks = known_terminals[i].quirks;
            return true;
        }
    }
    *quirks = (Quirks){0};
    return false;
}
