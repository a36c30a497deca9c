#include "app/live/knobs/panel.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "base/scalar.h"
#include "base/text.h"

enum {
    MARGIN = 2,
    INNER_COLUMNS = PANEL_COLUMNS - 2 * MARGIN,
    LONGEST_NAME = 16,
    HELP_ROWS = 4,
    NOTCHES_PER_DECADE = 10,
};

/* Round numbers that are nearly a tenth of a decade apart, and how far that leaves one off. */
static const double RATIOS[NOTCHES_PER_DECADE] = {1, 1.25, 1.6, 2, 2.5, 3.2, 4, 5, 6.3, 8};
static const double NOTCH_SLACK = 0.1;

static const double ANSWER_SECONDS = 1.0;

/* A knob as it stands in a scene. Its slider runs from notch 0 to `last`. */
typedef struct Dial {
    const Knob *knob;
    const Key *key;
    bool is_number;
    bool by_ratio;
    double first_value;
    double value;
    int last;
} Dial;

/* Its key is NULL unless the scene has such a knob now. */
static Dial dial_at(const Panel *panel, const Scene *scene, size_t index)
{
    const Knob *knobs = scene->schema->models[scene->model]->knobs;
    for (size_t i = 0; i <= index; i++) {
        if (!knobs || i == MAX_KNOBS || !knobs[i].key) {
            return (Dial){0};
        }
    }
    const KeyTable *table;
    const Knob *knob = &knobs[index];
    const Key *key = schema_find(scene->schema, knob->key, &table);
    const void *field = scene_field(scene, key);
    Dial dial = {knob, key, key->type == KEY_REAL, .first_value = panel->first_values[index]};
    if (key->type == KEY_SWITCH) {
        dial.value = *(const bool *)field;
        dial.last = 1;
    } else if (key->type == KEY_CHOICE) {
        dial.value = *(const unsigned *)field;
        while (key->choices[dial.last + 1]) {
            dial.last++;
        }
    } else {
        dial.value = *(const double *)field;
        dial.by_ratio = knob->step == 0.0;
        dial.last = dial.by_ratio ? 2 * NOTCHES_PER_DECADE
                                  : (int)lround((knob->high - knob->low) / knob->step);
    }
    const bool shown =
        (!knob->applies || knob->applies(scene)) && !(dial.by_ratio && dial.value == 0.0);
    return shown ? dial : (Dial){0};
}

static double notch_of(const Dial *dial)
{
    return dial->by_ratio    ? NOTCHES_PER_DECADE * (1.0 + log10(dial->value / dial->first_value))
           : dial->is_number ? (dial->value - dial->knob->low) / dial->knob->step
                             : dial->value;
}

static double value_at(const Dial *dial, int notch)
{
    if (!dial->by_ratio) {
        return dial->is_number ? dial->knob->low + notch * dial->knob->step : notch;
    }
    const double decades = floor((double)notch / NOTCHES_PER_DECADE);
    return clamp_double(dial->first_value * pow(10.0, decades - 1.0) *
                            RATIOS[notch - (int)decades * NOTCHES_PER_DECADE],
                        dial->key->minimum, dial->key->maximum);
}

static void print_value(const Dial *dial, double value, int digits, char text[SETTING_WORD_BYTES])
{
    if (dial->is_number) {
        snprintf(text, SETTING_WORD_BYTES, "%.*g", digits, value);
    } else if (dial->key->type == KEY_CHOICE) {
        snprintf(text, SETTING_WORD_BYTES, "%s", dial->key->choices[(size_t)value]);
    } else {
        snprintf(text, SETTING_WORD_BYTES, "%s", value > 0.0 ? "on" : "off");
    }
}

static void select_knob(Panel *panel, size_t index)
{
    panel->asked_until = index == panel->selected ? panel->asked_until : 0.0;
    panel->selected = index;
}

/* `way` is 1, or MAX_KNOBS - 1 to go back. */
static void select_next(Panel *panel, const Scene *scene, size_t way)
{
    for (size_t tried = 0; tried < MAX_KNOBS; tried++) {
        select_knob(panel, (panel->selected + way) % MAX_KNOBS);
        if (dial_at(panel, scene, panel->selected).key) {
            return;
        }
    }
}

void panel_follow(Panel *panel, const Scene *scene, bool is_new)
{
    if (is_new) {
        *panel = (Panel){.open = panel->open};
        for (size_t i = 0; i < MAX_KNOBS; i++) {
            panel->first_values[i] = NAN;
        }
    }
    for (size_t i = 0; i < MAX_KNOBS; i++) {
        const Dial dial = isnan(panel->first_values[i]) ? dial_at(panel, scene, i) : (Dial){0};
        panel->first_values[i] = dial.key ? dial.value : panel->first_values[i];
    }
    if (!dial_at(panel, scene, panel->selected).key) {
        select_next(panel, scene, 1);
    }
}

const Key *panel_selected_key(const Panel *panel, const Scene *scene)
{
    return dial_at(panel, scene, panel->selected).key;
}

static PanelLine *add_line(PanelLines *lines, TextStyle style, const char *text, size_t length)
{
    PanelLine *line = &lines->items[lines->count++];
    *line = (PanelLine){.style = style, .knob = MAX_KNOBS};
    snprintf(line->text, sizeof line->text, "%*s%.*s", MARGIN, "", (int)length, text);
    return line;
}

static void add_knob(PanelLines *lines, const Dial *dial, size_t index, bool selected, bool plain)
{
    char value[SETTING_WORD_BYTES];
    print_value(dial, dial->value, 4, value);
    const int room = INNER_COLUMNS - (int)strlen(value);
    /* Half of a long name is enough: "restitution", or "collisions" before a choice. */
    const char *name = dial->key->name;
    size_t length = strlen(name);
    if (length > LONGEST_NAME && dial->key->type == KEY_CHOICE) {
        length = key_section_length(name);
    } else if (length > LONGEST_NAME) {
        name += key_section_length(name) + 1;
    }
    PanelLine *line = add_line(lines, selected ? STYLE_PANEL_ACCENT : STYLE_PANEL, "", 0);
    line->knob = index;
    snprintf(line->text, sizeof line->text, "%c %-*.*s%.*s", selected ? '>' : ' ', room,
             min_int((int)length, room - 1), name, INNER_COLUMNS, value);

    line = add_line(lines, selected ? STYLE_PANEL_ACCENT : STYLE_PANEL_QUIET, "", 0);
    line->knob = index;
    line->is_slider = true;
    const long handle =
        lround(clamp_double(notch_of(dial) / dial->last, 0.0, 1.0) * (INNER_COLUMNS - 1));
    static const char *const glyphs[2][3] = {{"━", "●", "─"}, {"=", "O", "-"}};
    char *end = line->text + MARGIN;
    for (long column = 0; column < INNER_COLUMNS; column++) {
        end = stpcpy(end, glyphs[plain][(column >= handle) + (column > handle)]);
    }
}

static void add_help(PanelLines *lines, const Key *key)
{
    char help[SETTING_BYTES];
    snprintf(help, sizeof help, "%s%.*s", key->live ? "" : "(Restarts) ",
             (int)strcspn(key->help, ";"), key->help);
    const char *rest = help;
    for (int row = 0; row < HELP_ROWS; row++) {
        const char *space =
            strlen(rest) > INNER_COLUMNS ? text_find_last(rest, ' ', INNER_COLUMNS + 1) : NULL;
        const size_t length = space ? (size_t)(space - rest) : strnlen(rest, INNER_COLUMNS);
        add_line(lines, STYLE_PANEL, rest, length);
        rest += length + (space != NULL);
    }
}

/* Short of rows, the words round the knobs go first. Then the knobs come a page at a time. */
void panel_compose(const Panel *panel, const Scene *scene, int rows, bool plain, PanelLines *lines)
{
    size_t shown[MAX_KNOBS];
    int count = 0, place = 0;
    for (size_t i = 0; i < MAX_KNOBS; i++) {
        if (dial_at(panel, scene, i).key) {
            place = i == panel->selected ? count : place;
            shown[count++] = i;
        }
    }
    static const char *const footer[] = {"", "Arrows or mouse change", "Enter types a value",
                                         "Backspace resets"};
    const int spare = min_int(rows, MAX_PANEL_ROWS) - 2 * count;
    const int page = max_int(rows / 2, 1);
    lines->count = 0;
    if (spare > HELP_ROWS + 1) {
        add_line(lines, STYLE_PANEL, "", 0);
    }
    for (int i = place / page * page; i < count && lines->count + 2 <= max_int(rows, 2); i++) {
        const Dial dial = dial_at(panel, scene, shown[i]);
        if (dial.key) {
            add_knob(lines, &dial, shown[i], i == place, plain);
        }
    }
    const Key *key = panel_selected_key(panel, scene);
    if (key && spare > HELP_ROWS) {
        add_line(lines, STYLE_PANEL, "", 0);
        add_help(lines, key);
    }
    const int left = spare - HELP_ROWS - 2;
    for (int i = left == 3; left >= 3 && i < (int)COUNT_OF(footer); i++) {
        add_line(lines, STYLE_PANEL_QUIET, footer[i], INNER_COLUMNS);
    }
    lines->count = min_int(lines->count, rows);
}

static void ask(const Dial *dial, double value, Setting *setting)
{
    char text[SETTING_WORD_BYTES];
    print_value(dial, value, 15, text);
    if (dial->is_number && value == dial->first_value) {
        text_from_real(value, text);
    }
    snprintf(setting->text, sizeof setting->text, "%s=%s", dial->key->name, text);
}

static void turn_to(Panel *panel, const Dial *dial, int notch, Setting *setting)
{
    const bool waiting = clock_seconds() < panel->asked_until;
    const double now = waiting ? panel->asked : notch_of(dial);
    if (fabs(notch - now) > NOTCH_SLACK) {
        panel->asked = notch;
        panel->asked_until = clock_seconds() + ANSWER_SECONDS;
        ask(dial, value_at(dial, notch), setting);
    }
}

/* A ratio goes on past the ends of its slider, as far as its key allows. */
static void turn_by(Panel *panel, const Dial *dial, int way, Setting *setting)
{
    const double now = clock_seconds() < panel->asked_until ? panel->asked : notch_of(dial);
    const int next = (int)(way > 0 ? floor(now + NOTCH_SLACK) : ceil(now - NOTCH_SLACK)) + way;
    const bool at_end = dial->by_ratio ? value_at(dial, next) == value_at(dial, next - way)
                        : way > 0      ? next > dial->last
                                       : next < 0;
    if (!at_end) {
        turn_to(panel, dial, dial->by_ratio ? next : clamp_int(next, 0, dial->last), setting);
    }
}

bool panel_press(Panel *panel, const Scene *scene, Button key, Setting *setting)
{
    const Dial dial = dial_at(panel, scene, panel->selected);
    if (!dial.key) {
        return false;
    }
    if (key == BUTTON_UP || key == BUTTON_DOWN) {
        select_next(panel, scene, key == BUTTON_UP ? MAX_KNOBS - 1 : 1);
    } else if (key == BUTTON_LEFT || key == BUTTON_RIGHT) {
        turn_by(panel, &dial, key == BUTTON_LEFT ? -1 : 1, setting);
    } else if (key == BUTTON_BACKSPACE) {
        panel->asked_until = 0.0;
        ask(&dial, dial.first_value, setting);
    } else {
        return false;
    }
    return true;
}

bool panel_point(Panel *panel, const Scene *scene, int rows, UserInput mouse, Setting *setting)
{
    PanelLines lines;
    panel_compose(panel, scene, rows, true, &lines);
    const bool inside = mouse.x >= 0.0f && mouse.y >= 0.0f && mouse.y < (float)lines.count;
    const bool was_dragging = panel->dragging;
    panel->dragging &= mouse.kind == INPUT_MOTION;
    const PanelLine *line = inside ? &lines.items[(int)mouse.y] : NULL;
    const bool acts =
        line && line->knob < MAX_KNOBS && (mouse.kind == INPUT_PRESS || mouse.kind == INPUT_WHEEL);
    if (acts) {
        select_knob(panel, line->knob);
        panel->dragging = line->is_slider && mouse.button == BUTTON_MOUSE_LEFT;
    }
    const Dial dial = dial_at(panel, scene, panel->selected);
    if (dial.key && panel->dragging) {
        const float share =
            clamp_float((mouse.x - MARGIN - 0.5f) / (INNER_COLUMNS - 1), 0.0f, 1.0f);
        turn_to(panel, &dial, (int)lroundf(share * (float)dial.last), setting);
    } else if (dial.key && acts && mouse.kind == INPUT_WHEEL) {
        turn_by(panel, &dial, mouse.button == BUTTON_WHEEL_UP ? 1 : -1, setting);
    }
    return inside || was_dragging;
}
