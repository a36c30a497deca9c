#include "app/live/report.h"

#include <string.h>

#include "app/live/choice.h"

#define ROW "%-12s"

static void write_findings(const Capabilities *caps, const Pacer *pacer, Buffer *text)
{
    static const char *const depths[] = {
        [COLOR_DEPTH_NONE] = "none",
        [COLOR_DEPTH_16] = "16",
        [COLOR_DEPTH_256] = "256",
        [COLOR_DEPTH_TRUE] = "truecolor",
    };
    const TerminalTraits *traits = &caps->traits;
    const Answers *answers = &caps->answers;
    buffer_printf(text, ROW "%s%s\n", "terminal",
                  answers->version[0] ? answers->version : "gives no name",
                  caps->multiplexed ? " (a multiplexer)" : "");
    if (caps->clients.count > 0) {
        buffer_printf(text, ROW "%s%s%s\n", "outside", caps->clients.name,
                      caps->clients.count > 1 ? " and others" : "", caps->remote ? ", by SSH" : "");
    } else if (pacer->expects_replies) {
        buffer_printf(text, ROW "%.1f ms\n", "round trip", 1e3 * pacer->round_trip);
    } else {
        buffer_printf(text, ROW "unknown: with no replies, frames go by the clock\n", "round trip");
    }
    buffer_printf(text, ROW "%dx%d cells\n", "window", caps->window.columns, caps->window.rows);
    buffer_printf(text, ROW "%dx%d pixels (%s)\n", "cell", traits->cell_width, traits->cell_height,
                  caps->cell_reason);
    buffer_printf(text, ROW "%s (%s)\n", "colours", depths[traits->color_depth],
                  caps->color_reason);
    buffer_printf(text, ROW "#%02x%02x%02x (%s)\n", "background", traits->background.red,
                  traits->background.green, traits->background.blue,
                  answers->has_background ? "as the terminal says" : "assumed");
    if (traits->sixel) {
        buffer_printf(text, ROW "%d registers; ", "images", traits->sixel_registers);
        if (traits->sixel_max_width > 0) {
            buffer_printf(text, "at most %dx%d each; ", traits->sixel_max_width,
                          traits->sixel_max_height);
        }
        buffer_printf(text, "%s sent\n", traits->sixel_keeps_under ? "changes" : "whole frames");
    }
}

static void write_verdicts(const Capabilities *caps, Buffer *text)
{
    Verdict verdict;
    for (size_t i = 0; (verdict = choice_verdict(caps, i)).format; i++) {
        buffer_printf(text, ROW "%s: %s\n", verdict.format->name, verdict.works ? "yes" : "no",
                      verdict.reason);
    }
    buffer_printf(text, "\n" ROW "%s, the first that works\n", "auto", choice_best(caps)->name);
}

static void hint(Buffer *text, bool applies, const char *advice)
{
    if (applies) {
        buffer_printf(text, ROW "%s\n", "hint", advice);
    }
}

static void write_hints(const Capabilities *caps, Buffer *text)
{
    const TerminalTraits *traits = &caps->traits;
    const bool in_text = choice_best(caps)->medium == MEDIUM_TERMINAL_CELLS;
    const bool is_xterm = strncmp(caps->answers.version, "XTerm", strlen("XTerm")) == 0;
    const bool hides_clients = caps->multiplexed && caps->clients.count == 0;
    hint(text, in_text && is_xterm, "start xterm with '-ti vt340' for pixels");
    hint(
        text, in_text && caps->clients.count > 0,
        "in tmux, pixels need kitty or Ghostty outside, or sixel there and in tmux (3.4 or later)");
    hint(text, in_text && hides_clients, "run outside the multiplexer for pixels");
    hint(text, hides_clients && caps->answers.sixel,
         "if the outer terminal has sixel too, try '-f sixel'");
    hint(text, in_text && !is_xterm && !caps->multiplexed,
         "foot, kitty, WezTerm, Konsole and 'xterm -ti vt340' show pixels");
    hint(text, in_text && !traits->unicode, "set LC_ALL=C.UTF-8 for symbols and braille");
    hint(text, in_text && traits->color_depth == COLOR_DEPTH_16 && !traits->linux_console,
         "if the terminal has 256 colours, set a TERM that says so, or use '--color 256'");
    hint(text, in_text && traits->color_depth == COLOR_DEPTH_256,
         "if the terminal has 24-bit colour, use '--color truecolor'");
    hint(text, !caps->answers.has_background,
         "on a light background, use '-S look.background=white'");
}

void report_write(const Capabilities *caps, const Pacer *pacer, Buffer *text)
{
    write_findings(caps, pacer, text);
    buffer_append_text(text, "\n");
    write_verdicts(caps, text);
    write_hints(caps, text);
}
