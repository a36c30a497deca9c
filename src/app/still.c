#include "app/still.h"

#include <unistd.h>

#include "app/live/choice.h"
#include "base/scalar.h"
#include "output/formats.h"

static const OutputType *choose_format(const Capabilities *caps, const Options *options)
{
    Capabilities printable = *caps;
    printable.traits.linux_console = false; /* What is on the framebuffer does not scroll. */
    if (!options->format) {
        return choice_best(&printable);
    }
    const char *doubt;
    const OutputType *format = choice_named(&printable, options->format, &doubt);
    if (format != options->format) {
        warnings_add(options->scene.warnings, "%s: %s; this is %s instead", options->format->name,
                     doubt, format->name);
    }
    return format;
}

/* A picture wider than the window would lose its right side, or wrap. */
static Area choose_area(const Plan *plan, const Options *options, WindowSize window)
{
    const PixelSize cell = {plan->traits.cell_width, plan->traits.cell_height};
    const bool in_cells = plan->format->medium == MEDIUM_TERMINAL_CELLS;
    const bool given_in_cells =
        options->format ? options->format->medium == MEDIUM_TERMINAL_CELLS : in_cells;
    Area size = options->size;
    if (size.width == 0) {
        return plan_area_in_window(plan->format, window, plan->traits.cell_is_exact ? &cell : NULL);
    }
    if (in_cells && given_in_cells) {
        return size;
    }
    const int room = window.columns * cell.width;
    if (given_in_cells) {
        size = (Area){size.width * cell.width, size.height * cell.height};
    }
    if (size.width > room) {
        size = (Area){room, max_int(size.height * room / size.width, 1)};
    }
    return in_cells
               ? (Area){max_int(size.width / cell.width, 1), max_int(size.height / cell.height, 1)}
               : size;
}

bool still_fit_plan(Plan *plan, const Options *options, const Scene *scene, Error *error)
{
    /* A job in the background would be stopped for asking. */
    if (!plan->still || tcgetpgrp(STDOUT_FILENO) != getpgrp()) {
        return true;
    }
    Error refusal;
    const TerminalConfig config = {.fps = plan->fps,
                                   .color_given = options->color_given,
                                   .color_depth = options->color_depth,
                                   .wants_palette = scene->look.theme == THEME_TERMINAL};
    Terminal *terminal = terminal_open(config, &refusal);
    const bool probed = !terminal || terminal_probe(terminal, error);
    if (!terminal || !probed || !terminal_capabilities(terminal)->answers.attributes) {
        terminal_close(terminal);
        return probed;
    }
    const Capabilities *caps = terminal_capabilities(terminal);
    TerminalTraits *traits = &plan->traits;
    plan->terminal = terminal;
    plan->format = choose_format(caps, options);
    *traits = caps->traits;
    plan->area = choose_area(plan, options, caps->window);
    /* Tiles are placed by the cursor, so a row of them must fit on the screen. */
    traits->sixel_max_height =
        min_int(traits->sixel_max_height, max_int(caps->window.rows - 1, 1) * traits->cell_height);
    return true;
}
