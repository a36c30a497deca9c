/* The colours of recorded bodies, and the legend that explains them. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "io/trajectory/elements.h"
#include "models/replay/state.h"

enum {
    MAX_NAMES_LISTED = 10, /* Fits in a terminal of 24 rows. */
    MAX_SORTS = 64,
    RAMP_ROWS = 5,
    /* Type 1 is then a cool blue, and type 2 a warm red. */
    FIRST_TYPE_TURN = 53,
    UNTYPED_TURN = 4, /* Sky blue, which suits water. */
};

static const Rgb star_color = {0xAA, 0x5B, 0x32};
static const LinearRgb unknown_color = {0.25f, 0.25f, 0.25f};

/* Bodies of one name, or of one type. */
typedef struct Sort {
    const char *name; /* "" for a type. */
    uint32_t type;
    LinearRgb color;
} Sort;

typedef struct Sorts {
    Sort items[MAX_SORTS];
    size_t count;
} Sorts;

static LinearRgb color_of_sort(const Palette *palette, const char *name, uint32_t type)
{
    const Element *element = element_named(name);
    if (element) {
        return color_to_linear(element->color);
    }
    return palette_distinct(palette, name[0]    ? string_hash(name, strlen(name))
                                     : type > 0 ? FIRST_TYPE_TURN + (size_t)type
                                                : UNTYPED_TURN);
}

static LinearRgb find_sort(Sorts *sorts, const Palette *palette, const char *name, uint32_t type)
{
    for (size_t i = 0; i < sorts->count; i++) {
        if (sorts->items[i].name == name && sorts->items[i].type == type) {
            return sorts->items[i].color;
        }
    }
    const Sort sort = {name, type, color_of_sort(palette, name, type)};
    if (sorts->count < MAX_SORTS) {
        sorts->items[sorts->count++] = sort;
    }
    return sort.color;
}

static int compare_sorts(const void *first, const void *second)
{
    const Sort *a = first;
    const Sort *b = second;
    const int order = strcmp(a->name, b->name);
    return order != 0 ? order : (a->type > b->type) - (a->type < b->type);
}

static bool add_heading(LegendRowList *legend, const char *text)
{
    LegendRow row = {0};
    snprintf(row.text, sizeof row.text, "%.*s", LEGEND_TEXT_BYTES - 1, text);
    text_make_safe(row.text); /* It may have been cut within a character. */
    return LIST_APPEND(legend, row);
}

static bool add_swatch(LegendRowList *legend, LinearRgb color, const char *text)
{
    if (!add_heading(legend, text)) {
        return false;
    }
    legend->items[legend->count - 1].has_swatch = true;
    legend->items[legend->count - 1].color = color;
    return true;
}

static bool list_sorts(Sorts *sorts, LegendRowList *legend)
{
    qsort(sorts->items, sorts->count, sizeof *sorts->items, compare_sorts);
    for (size_t i = 0; i < min_size(sorts->count, MAX_NAMES_LISTED); i++) {
        const Sort *sort = &sorts->items[i];
        char type[LEGEND_TEXT_BYTES];
        snprintf(type, sizeof type, "type %" PRIu32, sort->type);
        if (!add_swatch(legend, sort->color, sort->name[0] ? sort->name : type)) {
            return false;
        }
    }
    return sorts->count <= MAX_NAMES_LISTED || add_heading(legend, "and more");
}

/* A body with only a name or only a type goes by the one that it has. */
static bool color_by_sort(const Replay *replay, bool by_name, Snapshot *snapshot)
{
    static const char nameless[] = "";
    Sorts sorts = {.count = 0};
    for (size_t i = 0; i < snapshot->spheres.count; i++) {
        const TableBody stored = table_body_get(replay->frame, i);
        const TableBody *body = &stored;
        const bool named = body->name[0] != '\0' && (by_name || body->group == 0);
        if (body->kind != TABLE_KIND_STAR) {
            snapshot->spheres.items[i].color = find_sort(
                &sorts, &replay->palette, named ? body->name : nameless, named ? 0 : body->group);
        }
    }
    const bool says_nothing =
        sorts.count == 1 && !sorts.items[0].name[0] && sorts.items[0].type == 0;
    return says_nothing || list_sorts(&sorts, &snapshot->legend);
}

/* Enough digits to tell one row from the next. */
static int digits_for(Range range)
{
    int digits = 2;
    const double size = max_double(fabs(range.low), fabs(range.high));
    for (double step = (range.high - range.low) / RAMP_ROWS; digits < 12 && step < size; digits++) {
        step *= 10.0;
    }
    return digits;
}

static bool list_ramp(const Replay *replay, Range range, LegendRowList *legend)
{
    const int rows = range.high > range.low ? RAMP_ROWS : 1;
    for (int row = 0; row < rows; row++) {
        const double value = range.high - (range.high - range.low) * row / (RAMP_ROWS - 1);
        char text[LEGEND_TEXT_BYTES];
        snprintf(text, sizeof text, "%.*g", rows > 1 ? digits_for(range) : 6, value);
        if (!add_swatch(legend, palette_ramp(&replay->palette, range_share(range, value)), text)) {
            return false;
        }
    }
    return true;
}

static bool color_by_value(const Replay *replay, const Channel *channel, Snapshot *snapshot)
{
    Range range = {replay_settings(replay->scene)->color_min,
                   replay_settings(replay->scene)->color_max};
    if (range.low == range.high || replay->color_channel != replay->stated_channel) {
        range = channel_range(channel, replay->frame);
    }
    size_t colored = 0;
    for (size_t i = 0; i < snapshot->spheres.count; i++) {
        const double value = channel_value(channel, replay->frame, i);
        if (data_frame_value(replay->frame, COLUMN_KIND, i) != TABLE_KIND_STAR) {
            snapshot->spheres.items[i].color =
                isnan(value) ? unknown_color
                             : palette_ramp(&replay->palette, range_share(range, value));
            colored++;
        }
    }
    return colored == 0 || (add_heading(&snapshot->legend, channel->word) &&
                            list_ramp(replay, range, &snapshot->legend));
}

/* A star keeps its own colour, whatever the others' show. */
static void give_own_colors(const Replay *replay, bool to_all, SphereList *spheres)
{
    for (size_t i = 0; i < spheres->count; i++) {
        const TableBody stored = table_body_get(replay->frame, i);
        const TableBody *body = &stored;
        const bool star = body->kind == TABLE_KIND_STAR;
        if (star || to_all) {
            spheres->items[i].color = body->has_color ? color_to_linear(body->color)
                                      : star          ? color_to_linear(star_color)
                                             : palette_distinct(&replay->palette, body->id);
        }
    }
}

bool replay_color_spheres(const Replay *replay, Snapshot *snapshot)
{
    const Channel *channel = &replay->channels.items[replay->color_channel];
    give_own_colors(replay, channel->kind == CHANNEL_OWN, &snapshot->spheres);
    if (channel->kind == CHANNEL_OWN) {
        return true;
    }
    return channel_is_number(channel)
               ? color_by_value(replay, channel, snapshot)
               : color_by_sort(replay, channel->kind == CHANNEL_ELEMENT, snapshot);
}
