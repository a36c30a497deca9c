#include "app/live/caption.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "base/scalar.h"
#include "base/text.h"

enum {
    GAP = 2,
    MAX_HELP_LINES = 96,
    MAX_ALERT_LINES = 16,
    SHOWN_WARNINGS = 4,
    NARROWEST_BESIDE_HELP = 12, /* With fewer columns than this left, there is no picture. */
};

/* A message's time runs from the first frame that holds it, which a slow link may keep waiting. */
static const double NOTICE_SECONDS = 3.0;
static const double WARNING_SECONDS = 10.0;
static const double UNSENT_SECONDS = 3600.0;

typedef struct HelpLine {
    char keys[PIECE_BYTES];
    const char *effect;
    int left; /* Of the keys; the effect is `key_columns` further. */
    int key_columns;
} HelpLine;

/* Its lines run down one column of `rows`, and then down the next. */
typedef struct Help {
    char title[SETTING_WORD_BYTES + PIECE_BYTES];
    HelpLine lines[MAX_HELP_LINES + 1];
    int count;
    int rows;
    int columns;
    bool goes_on; /* To another page. */
} Help;

typedef struct Alerts {
    struct {
        const char *text;
        int length;
    } lines[MAX_ALERT_LINES];
    int count;
} Alerts;

/* The status line, from left to right. */
typedef struct StatusLine {
    const char *name;
    const char *pace;
    char message[NOTICE_BYTES];
    const char *link;
    const char *hint;
} StatusLine;

void caption_notice(Caption *caption, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(caption->notice, sizeof caption->notice, format, arguments);
    va_end(arguments);
    caption->notice_until = clock_seconds() + UNSENT_SECONDS;
    caption->stale = true;
}

bool caption_review(Caption *caption, double now)
{
    if (now >= caption->notice_until) {
        caption->notice_until = INFINITY;
        caption->stale = true;
    }
    bool changed = now >= caption->warnings_until;
    if (changed) {
        caption->warnings_until = INFINITY;
        caption->first_warning = caption->warning_count;
    }
    while (warnings_at(caption->frame->run->scene->warnings, caption->warning_count)) {
        caption->first_warning +=
            ++caption->warning_count - caption->first_warning > SHOWN_WARNINGS;
        caption->warnings_until = now + UNSENT_SECONDS;
        changed = true;
    }
    return changed;
}

/* The bytes of `text` that go on a line. No character is wider than its bytes. */
static size_t line_length(const char *text, size_t columns)
{
    if (strlen(text) <= columns) {
        return strlen(text);
    }
    const char *space = text_find_last(text, ' ', columns + 1);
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

static Alerts compose_alerts(const Caption *caption, int columns)
{
    Alerts alerts = {0};
    add_alert(&alerts, caption->frame->halt ? caption->frame->halt->message : "", columns);
    for (size_t i = caption->first_warning; i < caption->warning_count; i++) {
        add_alert(&alerts, warnings_at(caption->frame->run->scene->warnings, i), columns);
    }
    return alerts;
}

/* A key that an earlier row has taken is left out. */
static void add_help_line(Help *help, const Binding *const *tables, const Binding *row)
{
    const char *keys[] = {"", ""};
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(keys) && row->keys[i]; i++) {
        if (binding_for_key(tables, row->keys[i]) == row) {
            keys[count++] = row->keys[i];
        }
    }
    if (count > 0 && row->help && help->count < MAX_HELP_LINES) {
        HelpLine *line = &help->lines[help->count++];
        snprintf(line->keys, sizeof line->keys, "%s%s%s", keys[0], count > 1 ? ", " : "", keys[1]);
        line->effect = row->help;
    }
}

/* Sets the lines in columns. Returns how many fit. */
static int arrange_help(Help *help, int columns, int most_rows)
{
    const size_t count = (size_t)help->count;
    help->columns = GAP;
    help->rows =
        (int)divide_up(count, max_size(divide_up(count, (size_t)max_int(most_rows, 1)), 1));
    for (int first = 0; first < help->count; first += help->rows) {
        const int end = min_int(first + help->rows, help->count);
        int keys = 0;
        int effects = 0;
        for (int i = first; i < end; i++) {
            keys = max_int(keys, (int)strlen(help->lines[i].keys) + GAP);
            effects = max_int(effects, (int)strlen(help->lines[i].effect) + GAP);
        }
        if (first > 0 && help->columns + keys + effects - GAP > columns) {
            return first;
        }
        for (int i = first; i < end; i++) {
            help->lines[i].left = help->columns;
            help->lines[i].key_columns = keys;
        }
        help->columns += keys + effects;
    }
    return help->count;
}

/* As many of `all` as fit, from `first` on. A page that is not the last ends by saying so. */
static void fill_help_page(const Help *all, int first, int columns, int most_rows, Help *help)
{
    for (int count = all->count - first;; count--) {
        memcpy(help->lines, all->lines + first, (size_t)count * sizeof *help->lines);
        help->goes_on = first + count < all->count;
        help->lines[count] = (HelpLine){"?", .effect = "More"};
        help->count = count + help->goes_on;
        if (arrange_help(help, columns, most_rows) == help->count || count == 1) {
            return;
        }
    }
}

/* How to quit comes first when there are several pages. A row is left for the title. */
static void compose_help(const Caption *caption, int columns, int rows, Help *help)
{
    const int most_rows = rows - 1;
    Help all = {.count = 0};
    snprintf(help->title, sizeof help->title, "%s, seed %" PRIu64, caption->frame->run->scene->name,
             caption->frame->run->seed);
    int quit = 0;
    for (const Binding *const *table = caption->bindings; *table; table++) {
        for (const Binding *row = *table; row->name; row++) {
            quit = strcmp(row->name, "quit") == 0 ? all.count : quit;
            add_help_line(&all, caption->bindings, row);
        }
    }
    const HelpLine line = all.lines[quit];
    if (arrange_help(&all, columns, most_rows) < all.count) {
        memmove(all.lines + 1, all.lines, (size_t)quit * sizeof line);
        all.lines[0] = line;
    }
    fill_help_page(&all, 0, columns, most_rows, help);
    for (int page = 0, first = 0; page < caption->help_page && help->goes_on; page++) {
        first += help->count - 1;
        fill_help_page(&all, first, columns, most_rows, help);
    }
    help->count = arrange_help(help, columns, most_rows);
}

static StatusLine compose_status(const Caption *caption)
{
    const Snapshot *snapshot = &caption->frame->snapshot;
    const char *message = isinf(caption->notice_until) ? snapshot->status : caption->notice;
    StatusLine status = {caption->frame->run->scene->name, caption->pace, "", caption->link,
                         "? help"};
    if (snapshot->is_selected && isinf(caption->notice_until)) {
        snprintf(status.message, sizeof status.message, "%zu of %zu shown%s%.100s",
                 snapshot->shown_count, snapshot->body_count, *message ? "  " : "", message);
    } else if (*message) {
        snprintf(status.message, sizeof status.message, "%s", message);
    } else {
        snprintf(status.message, sizeof status.message, "%zu %s", snapshot->body_count,
                 snapshot->body_count == 1 ? "body" : "bodies");
    }
    return status;
}

CaptionLayout caption_lay_out(const Caption *caption, int columns, int rows)
{
    CaptionLayout layout = {.columns = columns, .has_status = !caption->status_hidden};
    const int hint_rows = caption->prompt.open ? HINT_ROWS : 0;
    layout.alert_rows =
        min_int(compose_alerts(caption, columns - GAP).count + hint_rows, max_int(rows - 1, 0));
    layout.top_rows = rows - layout.has_status - layout.alert_rows;
    if (caption->help_open) {
        Help help;
        compose_help(caption, columns, layout.top_rows, &help);
        layout.help_columns =
            columns - help.columns < NARROWEST_BESIDE_HELP ? columns : help.columns;
    } else if (caption->panel.open) {
        layout.help_columns =
            columns - PANEL_COLUMNS < NARROWEST_BESIDE_HELP ? columns : PANEL_COLUMNS;
    }
    return layout;
}

bool caption_help_goes_on(const Caption *caption, int columns, int rows)
{
    Help help;
    compose_help(caption, columns, rows, &help);
    return caption->help_open && help.goes_on;
}

static void draw_help(const Caption *caption, CaptionLayout layout, Display *display)
{
    const int columns = layout.help_columns;
    const int left = layout.columns - columns;
    Help help;
    compose_help(caption, layout.columns, layout.top_rows, &help);
    for (int row = 0; row < layout.top_rows; row++) {
        display_put_text(display, left, row, columns, "", STYLE_PANEL);
    }
    /* The title, and the blank lines round it, give way to the keys. */
    const int top = clamp_int(layout.top_rows - help.rows, 0, 3);
    if (top > 0) {
        display_put_text(display, left + GAP, top / 3, columns, help.title, STYLE_PANEL_QUIET);
    }
    for (int i = 0; i < help.count && layout.top_rows > 0; i++) {
        const HelpLine *line = &help.lines[i];
        const int x = left + line->left;
        const int y = top + i % help.rows;
        display_put_text(display, x, y, columns, line->keys, STYLE_PANEL_ACCENT);
        display_put_text(display, x + line->key_columns, y, columns, line->effect, STYLE_PANEL);
    }
}

static void draw_panel(const Caption *caption, CaptionLayout layout, Display *display)
{
    PanelLines lines;
    panel_compose(&caption->panel, caption_scene(caption), layout.top_rows, caption->plain, &lines);
    for (int row = 0; row < layout.top_rows; row++) {
        display_put_text(display, layout.columns - layout.help_columns, row, layout.help_columns,
                         row < lines.count ? lines.items[row].text : "",
                         row < lines.count ? lines.items[row].style : STYLE_PANEL);
    }
}

/* Draws a line, with some of its bytes marked. It scrolls to keep those in view. */
static void draw_marked(Display *display, int columns, int row, const char *text, TextStyle style,
                        int mark_start, int mark_length)
{
    char part[2 * SETTING_BYTES];
    snprintf(part, sizeof part, "%.*s", mark_start, text);
    const char *before = part;
    while (*before && display_text_width(before) > columns - 2 * GAP) {
        text_take_character(&before);
    }
    const int column = 1 + display_text_width(before);
    display_put_text(display, 0, row, 1, "", style);
    display_put_text(display, 1, row, columns, text + (before - part), style);
    snprintf(part, sizeof part, "%.*s", mark_length, text + mark_start);
    display_put_text(display, column, row, display_text_width(part), part, STYLE_PANEL_CURSOR);
}

static void draw_prompt(const Caption *caption, CaptionLayout layout, Display *display)
{
    const Prompt *prompt = &caption->prompt;
    const Hints hints = prompt_hints(prompt, caption_scene(caption), layout.columns - GAP);
    const int bottom = layout.top_rows + layout.alert_rows;
    for (int i = max_int(HINT_ROWS - layout.alert_rows, 0); i < HINT_ROWS; i++) {
        const bool chosen = i == hints.chosen_row;
        draw_marked(display, layout.columns, bottom - HINT_ROWS + i, hints.rows[i],
                    STYLE_PANEL_QUIET, chosen ? hints.chosen_start : 0,
                    chosen ? hints.chosen_length : 0);
    }
    char line[SETTING_BYTES + 2];
    snprintf(line, sizeof line, ":%s ", prompt->text);
    const char *cursor = line + 1 + prompt->cursor;
    const char *after = cursor;
    text_take_character(&after);
    draw_marked(display, layout.columns, bottom, line, STYLE_PANEL, (int)(cursor - line),
                (int)(after - cursor));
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
static void draw_status(const Caption *caption, Display *display, int columns, int row)
{
    StatusLine status = compose_status(caption);
    const bool is_notice = !isinf(caption->notice_until);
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

static void start_timer(double *until, double end)
{
    *until = isinf(*until) ? *until : min_double(*until, end);
}

void caption_draw(Caption *caption, CaptionLayout layout, Display *display, double now)
{
    if (layout.help_columns > 0) {
        (caption->help_open ? draw_help : draw_panel)(caption, layout, display);
    }
    const Alerts alerts = compose_alerts(caption, layout.columns - GAP);
    for (int i = 0; i < min_int(alerts.count, layout.alert_rows); i++) {
        char line[ERROR_MESSAGE_BYTES];
        snprintf(line, sizeof line, " %.*s", alerts.lines[i].length, alerts.lines[i].text);
        display_put_text(display, 0, layout.top_rows + i, layout.columns, line, STYLE_PANEL_ACCENT);
    }
    if (caption->prompt.open) {
        draw_prompt(caption, layout, display);
    } else if (layout.has_status) {
        draw_status(caption, display, layout.columns, layout.top_rows + layout.alert_rows);
    }
    start_timer(&caption->notice_until, now + NOTICE_SECONDS);
    start_timer(&caption->warnings_until, now + WARNING_SECONDS);
    caption->stale = false;
}

static void write_status(const Caption *caption, Buffer *status)
{
    const Prompt *prompt = &caption->prompt;
    if (prompt->open) {
        const Hints hints = prompt_hints(prompt, caption_scene(caption), WRITTEN_COLUMNS);
        buffer_printf(status, "%s\n%s\n:%.*s|%s", hints.rows[0], hints.rows[1], (int)prompt->cursor,
                      prompt->text, prompt->text + prompt->cursor);
        return;
    }
    const StatusLine line = compose_status(caption);
    const char *const pieces[] = {line.name, line.pace, line.message, line.link, line.hint};
    for (size_t i = 0; i < COUNT_OF(pieces) && !caption->status_hidden; i++) {
        buffer_printf(status, "%s%*s", pieces[i], *pieces[i] ? GAP : 0, "");
    }
}

void caption_write(const Caption *caption, Buffer *status, Buffer *panel)
{
    write_status(caption, status);
    if (caption->panel.open) {
        PanelLines lines;
        panel_compose(&caption->panel, caption_scene(caption), WRITTEN_ROWS, true, &lines);
        for (int i = 0; i < lines.count; i++) {
            buffer_printf(panel, "%-*s\n", PANEL_COLUMNS - 1, lines.items[i].text);
        }
    }
    const Alerts alerts = compose_alerts(caption, WRITTEN_COLUMNS);
    for (int i = 0; i < alerts.count; i++) {
        buffer_printf(panel, "%.*s\n", alerts.lines[i].length, alerts.lines[i].text);
    }
    if (caption->help_open) {
        Help help;
        compose_help(caption, WRITTEN_COLUMNS, WRITTEN_ROWS, &help);
        buffer_printf(panel, "%s\n", help.title);
        for (int row = 0; row < help.rows; row++) {
            buffer_append_text(panel, "\n");
            const size_t start = panel->length;
            for (int i = row; i < help.count; i += help.rows) {
                const HelpLine *entry = &help.lines[i];
                buffer_printf(panel, "%*s%-*s%s", entry->left - GAP - (int)(panel->length - start),
                              "", entry->key_columns, entry->keys, entry->effect);
            }
        }
    }
    buffer_append(status, "", 1);
    buffer_append(panel, "", 1);
}
