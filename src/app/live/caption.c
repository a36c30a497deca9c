#include "app/live/caption.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "app/live/controls.h"
#include "base/scalar.h"

enum {
    GAP = 2,
    EFFECT_COLUMNS = 27, /* Longer ones are wrapped. */
    MAX_HELP_LINES = 48,
    PIECE_BYTES = 64,
    MAX_ALERT_LINES = 16,
    DRAWN_ALERT_COLUMNS = 72, /* For a format that draws them itself. */
};

typedef struct HelpLine {
    const char *input;
    char effect[EFFECT_COLUMNS + 1];
} HelpLine;

typedef struct Help {
    char title[SETTING_WORD_BYTES + PIECE_BYTES];
    HelpLine lines[MAX_HELP_LINES];
    int count;
    int input_columns;
} Help;

/* The status line, from left to right. */
typedef struct Status {
    const char *name;
    char pace[PIECE_BYTES];
    char message[NOTICE_BYTES];
    char link[PIECE_BYTES];
    const char *hint;
} Status;

typedef struct Alerts {
    struct {
        const char *text;
        int length;
    } lines[MAX_ALERT_LINES];
    int count;
} Alerts;

/* The bytes of `text` that go on a line. No character is wider than its bytes. */
static size_t line_length(const char *text, size_t columns)
{
    if (strlen(text) <= columns) {
        return strlen(text);
    }
    const char *space = memrchr(text, ' ', columns + 1);
    size_t length = space ? (size_t)(space - text) : columns;
    while (length > 1 && (text[length] & 0xC0) == 0x80) { /* Not within a UTF-8 character. */
        length--;
    }
    return length;
}

static void add_alert(Alerts *alerts, const char *text, int columns)
{
    while (*text && alerts->count < MAX_ALERT_LINES) {
        const size_t length = line_length(text, (size_t)max_int(columns, 1));
        alerts->lines[alerts->count].text = text;
        alerts->lines[alerts->count++].length = (int)length;
        text += length + (text[length] == ' ');
    }
}

static Alerts compose_alerts(const Show *show, int columns)
{
    Alerts alerts = {0};
    if (show->moment->halt) {
        add_alert(&alerts, show->moment->halt->message, columns);
    }
    for (size_t i = show->first_warning; i < show->warning_count; i++) {
        add_alert(&alerts, warnings_at(show->own_scene->warnings, i), columns);
    }
    return alerts;
}

int caption_alert_rows(const Show *show)
{
    const WindowSize window = terminal_capabilities(show->terminal)->window;
    return clamp_int(compose_alerts(show, window.columns - GAP).count, 0,
                     max_int(window.rows - 1, 0));
}

static void draw_alerts(const Show *show, Display *display, int columns, int top)
{
    const Alerts alerts = compose_alerts(show, columns - GAP);
    for (int i = 0; i < min_int(alerts.count, show->painter.layout.alert_rows); i++) {
        char line[ERROR_MESSAGE_BYTES];
        snprintf(line, sizeof line, " %.*s", alerts.lines[i].length, alerts.lines[i].text);
        display_put_text(display, 0, top + i, columns, line, STYLE_PANEL_ACCENT);
    }
}

static void add_control(Help *help, ControlHelp control)
{
    help->input_columns = max_int(help->input_columns, display_text_width(control.input));
    while (*control.effect && help->count < MAX_HELP_LINES) {
        const size_t length = line_length(control.effect, EFFECT_COLUMNS);
        HelpLine *line = &help->lines[help->count++];
        line->input = control.input;
        snprintf(line->effect, sizeof line->effect, "%.*s", (int)length, control.effect);
        control = (ControlHelp){"", control.effect + length + (control.effect[length] == ' ')};
    }
}

static void compose_help(const Show *show, Help *help)
{
    *help = (Help){0};
    snprintf(help->title, sizeof help->title, "%s, seed %" PRIu64, show->moment->scene->name,
             show->seed);
    const ControlHelp *list;
    for (size_t i = 0; (list = controls_help(show, i)); i++) {
        for (; list->input; list++) {
            add_control(help, *list);
        }
    }
}

static void describe_pace(const Show *show, char text[PIECE_BYTES])
{
    const Moment *moment = show->moment;
    if (!show_is_playing(show)) {
        const char *halt = moment->ended && !moment->halt ? "end" : "paused";
        snprintf(text, PIECE_BYTES, "%s", moment->skipping ? "skipping" : halt);
    } else if (show->speed != 1.0) {
        snprintf(text, PIECE_BYTES, show->speed > 1.0 ? "x%g" : "x1/%g",
                 max_double(show->speed, 1.0 / show->speed));
    }
}

static void describe_link(const Show *show, char text[PIECE_BYTES])
{
    const Meter *meter = &show->meter;
    const char *format = show->painter.level.format->name;
    const char *reduced = show->painter.level.mark;
    if (!show_is_playing(show) || meter->frame_rate == 0.0) {
        snprintf(text, PIECE_BYTES, "%s%s", format, reduced);
        return;
    }
    const bool mega = meter->byte_rate >= 999.5e3;
    snprintf(text, PIECE_BYTES, "%s%s %.*f fps %.*f %cB/s", format, reduced,
             meter->frame_rate < 3.0, meter->frame_rate, mega,
             meter->byte_rate / (mega ? 1e6 : 1e3), mega ? 'M' : 'k');
}

static Status compose_status(const Show *show)
{
    const Snapshot *snapshot = &show->moment->snapshot;
    const char *message = isinf(show->notice_until) ? snapshot->status : show->notice;
    Status status = {.name = show->moment->scene->name, .hint = "? help"};
    if (*message) {
        snprintf(status.message, sizeof status.message, "%s", message);
    } else {
        snprintf(status.message, sizeof status.message, "%zu %s", snapshot->body_count,
                 snapshot->body_count == 1 ? "body" : "bodies");
    }
    describe_pace(show, status.pace);
    describe_link(show, status.link);
    return status;
}

int caption_help_columns(const Show *show)
{
    Help help;
    compose_help(show, &help);
    return GAP + help.input_columns + GAP + EFFECT_COLUMNS + 1;
}

static void draw_help(const Show *show, Display *display, int left, int rows)
{
    const int columns = show->painter.layout.help_columns;
    Help help;
    compose_help(show, &help);
    for (int row = 0; row < rows; row++) {
        display_put_text(display, left, row, columns, "", STYLE_PANEL);
    }
    /* The title, and the blank lines round it, give way to the controls. */
    const int top = clamp_int(rows - help.count, 0, 3);
    if (top > 0) {
        display_put_text(display, left + GAP, top / 3, columns, help.title, STYLE_PANEL_QUIET);
    }
    for (int i = 0; i < help.count && top + i < rows; i++) {
        /* However short the window, the last line stays: it says how to quit. */
        const HelpLine *line = &help.lines[top + i == rows - 1 ? help.count - 1 : i];
        display_put_text(display, left + GAP, top + i, help.input_columns, line->input,
                         STYLE_PANEL_ACCENT);
        display_put_text(display, left + GAP + help.input_columns + GAP, top + i, EFFECT_COLUMNS,
                         line->effect, STYLE_PANEL);
    }
}

static int width_with_gap(const char *text)
{
    return *text ? display_text_width(text) + GAP : 0;
}

/* Half a number would be a wrong one, so whole pieces go, and then whole words. */
static void shorten(char *message, int columns)
{
    while (*message && display_text_width(message) > columns) {
        char *cut = strrchr(message, ' ');
        for (char *gap = message; (gap = strstr(gap, "  ")); gap += GAP) {
            cut = gap;
        }
        *(cut ? cut : message) = '\0';
    }
}

/* Short of room, the hint goes first. Then the message is cut, unless it is a notice. */
static void draw_status(const Show *show, Display *display, int columns, int row)
{
    Status status = compose_status(show);
    const bool is_notice = !isinf(show->notice_until);
    const int name = min_int(width_with_gap(status.name), columns / 3);
    const int pace = width_with_gap(status.pace);
    const int message = width_with_gap(status.message);
    const int room = columns - 1 - name - pace;
    int link = display_text_width(status.link) + 1;
    int hint = width_with_gap(status.hint);
    hint = message + link + hint <= room ? hint : 0;
    link = (is_notice ? message : link / 2) + link <= room ? link : 0;
    if (!is_notice) {
        shorten(status.message, room - link - hint - 1);
    }

    display_put_text(display, 0, row, columns, "", STYLE_PLAIN);
    display_put_text(display, 1, row, name - GAP, status.name, STYLE_ACCENT);
    display_put_text(display, 1 + name, row, pace - GAP, status.pace, STYLE_ACCENT);
    display_put_text(display, 1 + name + pace, row, min_int(message - GAP, room - link - hint - 1),
                     status.message, is_notice ? STYLE_ACCENT : STYLE_PLAIN);
    display_put_text(display, columns - link - hint, row, link - 1, status.link, STYLE_QUIET);
    display_put_text(display, columns - hint + 1, row, hint - GAP, status.hint, STYLE_PLAIN);
}

void caption_draw(const Show *show)
{
    const ScreenLayout *layout = &show->painter.layout;
    const WindowSize window = terminal_capabilities(show->terminal)->window;
    Display *display = terminal_display(show->terminal);
    const int picture_rows = window.rows - layout->has_status - layout->alert_rows;
    if (layout->help_columns > 0) {
        draw_help(show, display, window.columns - layout->help_columns, picture_rows);
    }
    draw_alerts(show, display, window.columns, picture_rows);
    if (layout->has_status) {
        draw_status(show, display, window.columns, window.rows - 1);
    }
}

void caption_status_text(const Show *show, Buffer *text)
{
    const Status status = compose_status(show);
    const char *const pieces[] = {status.name, status.pace, status.message, status.link};
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        buffer_printf(text, "%s%*s", pieces[i], *pieces[i] ? GAP : 0, "");
    }
    buffer_append(text, status.hint, strlen(status.hint) + 1);
}

void caption_help_text(const Show *show, Buffer *text)
{
    const Alerts alerts = compose_alerts(show, DRAWN_ALERT_COLUMNS);
    for (int i = 0; i < alerts.count; i++) {
        buffer_printf(text, "%.*s\n", alerts.lines[i].length, alerts.lines[i].text);
    }
    if (show->help_open) {
        Help help;
        compose_help(show, &help);
        buffer_printf(text, "%s\n", help.title);
        for (int i = 0; i < help.count; i++) {
            buffer_printf(text, "\n%-*s%s", help.input_columns + GAP, help.lines[i].input,
                          help.lines[i].effect);
        }
    }
    buffer_append(text, "", 1);
}
