#include "view/colors.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/portable_math.h"
#include "base/string_table.h"
#include "base/text.h"
#include "io/binary/particle_types.h"
#include "io/trajectory/elements.h"
#include "view/inspect/colormaps.h"

enum {
    GOLDEN_STEP = 34,     /* Of PALETTE_COLORS. */
    FIRST_TYPE_TURN = 53, /* Type 1 is then a cool blue, and type 2 a warm red. */
    UNTYPED_TURN = 4,     /* Sky blue, which suits water. */
    MAX_LISTED = 10,      /* Fits in a terminal of 24 rows. */
    RAMP_ROWS = 5,
};

/* A legend writes numbers below these without an exponent. */
#define LARGEST_PLAIN 1e7
#define LARGEST_WHOLE 1e15

#define SATURATION 0.66f /* Pure hues look like plastic. */
#define LOGARITHMIC_SPAN 1e3
#define RANGE_DEVIATIONS 2.5 /* A few hot atoms should not leave all the rest in one colour. */

/* Amber, and then blue, rose, gold and violet. */
static const Rgb star_colors[] = {
    {0xAA, 0x5B, 0x32}, {0x3C, 0x74, 0xC4}, {0xB8, 0x42, 0x6C},
    {0xB0, 0x8A, 0x34}, {0x7A, 0x56, 0xC4},
};
static const Rgb unknown_color = {125, 130, 145};

static void set_ramp(Colors *colors, Colormap colormap)
{
    colors->colormap = colormap;
    for (int i = 0; i < PALETTE_COLORS; i++) {
        /* Blue, violet, red and yellow. */
        const float hue = mix_float(0.58f, 1.15f, (float)i / PALETTE_COLORS);
        colors->ramp[i] = colormap == COLORMAP_AUTO
                              ? color_from_hsv(hue < 1.0f ? hue : hue - 1.0f, SATURATION, 1.0f)
                              : colormap_color(colormap, (float)i / (PALETTE_COLORS - 1));
    }
}

bool colors_start(Colors *colors, const ParticleData *data, const char *word, const char *automatic,
                  Error *error)
{
    for (int i = 0; i < PALETTE_COLORS; i++) {
        colors->hues[i] = color_from_hsv((float)i / PALETTE_COLORS, SATURATION, 1.0f);
    }
    set_ramp(colors, COLORMAP_AUTO);
    for (int byte = 0; byte <= UINT8_MAX; byte++) {
        colors->linear[byte] = (float)color_decode(byte / (double)UINT8_MAX);
    }
    size_t stars = 0;
    for (size_t i = 0; i < data->count; i++) {
        if (particle_kind(data, i) == BODY_STAR && stars++ == 0) {
            colors->first_star = particle_id(data, i);
        }
    }
    colors->exempt = stars > 0 && stars == data->count ? BODY_UNSTATED : BODY_STAR;
    return colors_state(colors, data, word, automatic, error);
}

bool colors_state(Colors *colors, const ParticleData *data, const char *word, const char *automatic,
                  Error *error)
{
    Channel channel;
    if (!channel_find(data, word, automatic, "look.color_by", &channel, error)) {
        return false;
    }
    colors->stated = colors->channel = channel;
    return true;
}

Rgb colors_distinct(const Colors *colors, size_t turn)
{
    return colors->hues[turn % PALETTE_COLORS * GOLDEN_STEP % PALETTE_COLORS];
}

static inline Rgb own_color(const Colors *colors, const ParticleData *data, size_t i)
{
    const double stated = particle_value(data, COLUMN_COLOR, i);
    const uint32_t id = particle_id(data, i);
    return !isnan(stated) ? color_from_bits((uint32_t)stated)
           : particle_kind(data, i) == BODY_STAR
               ? star_colors[(id - colors->first_star) % COUNT_OF(star_colors)]
               : colors_distinct(colors, colors->first_hue + id);
}

Rgb colors_own(const Colors *colors, const ParticleData *data, size_t i)
{
    return own_color(colors, data, i);
}

static const ColorScale *scale_of(const Colors *colors)
{
    for (const ColorScale *scale = colors->scales;
         scale < colors->scales + COUNT_OF(colors->scales); scale++) {
        if (scale->count > 0 && scale->column == colors->channel.column) {
            return scale;
        }
    }
    return NULL;
}

/* A particle with only a name or only a type goes by the one that it has. */
static inline Category category_of(const Colors *colors, const ParticleData *data, size_t i)
{
    const size_t column = colors->channel.column;
    if (column >= STANDARD_COLUMNS && particles_have_text(data, column)) {
        const char *text = particle_text(data, column, i);
        return text[0] ? (Category){.name = text} : (Category){.value = NAN};
    }
    if (column != COLUMN_NAME && column != COLUMN_GROUP) {
        return (Category){.value = column == COLUMN_KIND ? (double)particle_kind(data, i)
                                                         : particle_value(data, column, i)};
    }
    const char *name = particle_name(data, i);
    const double type = particle_value(data, COLUMN_GROUP, i);
    return name[0] && (column == COLUMN_NAME || type == 0.0) ? (Category){.name = name}
                                                             : (Category){.value = type};
}

static Rgb category_color(const Colors *colors, Category category)
{
    const ColorScale *scale = scale_of(colors);
    if (category.name) {
        const Element *element =
            colors->channel.column < STANDARD_COLUMNS ? element_named(category.name) : NULL;
        const Rgb *usual = element ? &element->color : particle_type_color(category.name);
        return usual ? *usual
                     : colors_distinct(colors, string_hash(category.name, strlen(category.name)));
    }
    return scale ? scale->colors[(size_t)clamp_double(category.value - scale->first, 0.0,
                                                      (double)scale->count - 1.0)]
                 : colors_distinct(colors, category.value > 0.0
                                               ? FIRST_TYPE_TURN + (size_t)category.value
                                               : UNTYPED_TURN);
}

/* The category's slot, or the free one where it would go. Its value is whole. */
static inline size_t find_slot(const Colors *colors, Category wanted)
{
    size_t slot = ((uintptr_t)wanted.name + (size_t)(int64_t)wanted.value) % CATEGORY_SLOTS;
    for (const Category *at; (at = &colors->categories[slot])->count > 0 &&
                             (at->name != wanted.name || at->value != wanted.value);) {
        slot = (slot + 1) % CATEGORY_SLOTS;
    }
    return slot;
}

static bool add_row(const Colors *colors, LegendRowList *legend, const Rgb *swatch,
                    const char *text)
{
    LegendRow row = {swatch != NULL,
                     .color = colors_to_linear(colors, swatch ? *swatch : (Rgb){0})};
    snprintf(row.text, sizeof row.text, "%.*s", LEGEND_TEXT_BYTES - 1, text);
    text_make_safe(row.text); /* It may have been cut within a character. */
    return LIST_APPEND(legend, row);
}

/* Those that are there come first: values in order, and then names. */
static int compare_categories(const void *first, const void *second)
{
    const Category *a = first;
    const Category *b = second;
    const int order = strcmp(a->name ? a->name : "", b->name ? b->name : "");
    return !a->count != !b->count ? !a->count - !b->count
           : order != 0           ? order
                                  : (a->value > b->value) - (a->value < b->value);
}

/* As select.where would name it. */
static LegendCategory selectable(const Channel *channel, const Category *category, const char *name)
{
    LegendCategory named = {.column = channel->column, .name = name, .value = category->value};
    const char *word = channel->word;
    if (channel->column == COLUMN_NAME || channel->column == COLUMN_GROUP) {
        const bool is_nameless = channel->column == COLUMN_NAME && category->value == 0.0;
        named.name = !name && is_nameless ? "" : name;
        named.column = named.name ? COLUMN_NAME : COLUMN_GROUP;
        word = named.name ? "element" : "type";
    }
    snprintf(named.word, sizeof named.word, "%s", word);
    return named;
}

static bool list_categories(const Colors *colors, size_t count, LegendRowList *legend)
{
    Category sorted[CATEGORY_SLOTS];
    memcpy(sorted, colors->categories, sizeof sorted);
    qsort(sorted, CATEGORY_SLOTS, sizeof *sorted, compare_categories);
    const size_t column = colors->channel.column;
    const bool typed = column == COLUMN_NAME || column == COLUMN_GROUP;
    if (count == 0 || (typed && count == 1 && !sorted[0].name && sorted[0].value == 0.0)) {
        return true;
    }
    bool added = typed || add_row(colors, legend, NULL, colors->channel.word);
    for (const Category *at = sorted; added && at < sorted + min_size(count, MAX_LISTED); at++) {
        const char *name = column == COLUMN_KIND ? body_kind_name((BodyKind)at->value) : at->name;
        char text[2 * LEGEND_TEXT_BYTES];
        if (name) {
            snprintf(text, sizeof text, at->count > 1 ? "%.32s (%zu)" : "%.32s", name, at->count);
        } else {
            snprintf(text, sizeof text, "%s%.10g (%zu)", typed ? "type " : "", at->value,
                     at->count);
        }
        added = add_row(colors, legend, &at->color, text);
        if (added) {
            legend->items[legend->count - 1].category = selectable(&colors->channel, at, name);
        }
    }
    return added && (count <= MAX_LISTED || add_row(colors, legend, NULL, "and more"));
}

static void count_categories(Colors *colors, const ParticleData *data)
{
    size_t count = 0;
    memset(colors->categories, 0, sizeof colors->categories);
    for (size_t i = 0; i < data->count; i++) {
        Category category = category_of(colors, data, i);
        if (particle_kind(data, i) == colors->exempt || isnan(category.value)) {
            continue;
        }
        Category *slot = &colors->categories[find_slot(colors, category)];
        if (slot->count == 0 && count < CATEGORY_SLOTS / 2) {
            category.color = category_color(colors, category);
            category.count = 1;
            *slot = category;
            count++;
        } else {
            slot->count += slot->count > 0;
        }
    }
    colors->category_count = count;
    colors->counted = colors->channel.column;
    colors->is_counted = true;
}

static bool is_logarithmic(const Colors *colors)
{
    return (colors->channel.column == COLUMN_MASS || colors->spans_decades) &&
           colors->range.low > 0.0;
}

static inline Rgb ramp_color(const Colors *colors, double share)
{
    return colors->ramp[(int)(share * (PALETTE_COLORS - 1) + 0.5)];
}

/* Ids and counts are whole numbers. A place or a speed is one only by chance. */
static bool is_whole(const Colors *colors, const ParticleData *data)
{
    const Channel *channel = &colors->channel;
    bool whole = (channel->column == COLUMN_ID || channel->column >= STANDARD_COLUMNS) &&
                 !channel->is_length && !is_logarithmic(colors) &&
                 ceil(colors->range.low) <= colors->range.high &&
                 max_double(-colors->range.low, colors->range.high) < LARGEST_WHOLE;
    for (size_t i = 0; whole && i < data->count; i++) {
        const double value = channel_value(channel, data, i);
        whole = !(value > floor(value));
    }
    return whole;
}

/* As 1200 if it is to be plain, or else as 1.2e9. */
static void write_value(char text[LEGEND_TEXT_BYTES], double value, int digits, bool plain)
{
    snprintf(text, LEGEND_TEXT_BYTES, "%.*g", digits, value);
    char *exponent = strchr(text, 'e');
    if (exponent && plain && exponent[1] == '+') {
        snprintf(text, LEGEND_TEXT_BYTES, "%.0f", strtod(text, NULL));
    } else if (exponent) {
        snprintf(exponent, LEGEND_TEXT_BYTES - (size_t)(exponent - text), "e%d",
                 (int)strtol(exponent + 1, NULL, 10));
    }
}

/* Each row has the colour of its own number. */
static bool list_whole_ramp(const Colors *colors, LegendRowList *legend)
{
    const double high = floor(colors->range.high);
    const double span = high - ceil(colors->range.low);
    const int steps = (int)min_double(span, RAMP_ROWS - 1);
    bool added = add_row(colors, legend, NULL, colors->channel.word);
    for (int row = 0; added && row <= steps; row++) {
        const double value = high - round(span * row / max_int(steps, 1));
        const Rgb color = ramp_color(colors, range_share(colors->range, value));
        char text[LEGEND_TEXT_BYTES];
        snprintf(text, sizeof text, "%.0f", value + 0.0);
        added = add_row(colors, legend, &color, text);
    }
    return added;
}

/* Its rows have enough digits to tell one from the next. */
static bool list_ramp(const Colors *colors, LegendRowList *legend)
{
    const Range range = colors->range;
    const bool plain = max_double(-range.low, range.high) < LARGEST_PLAIN;
    const int rows = range.high > range.low ? RAMP_ROWS : 1;
    int digits = rows > 1 ? 2 : 6;
    for (double step = (range.high - range.low) / RAMP_ROWS;
         rows > 1 && digits < 12 && step < max_double(fabs(range.low), fabs(range.high));
         digits++) {
        step *= 10.0;
    }
    bool added = add_row(colors, legend, NULL, colors->channel.word);
    for (int row = 0; added && row < rows; row++) {
        const double down = (double)row / (RAMP_ROWS - 1);
        const double value = is_logarithmic(colors)
                                 ? range.high * portable_pow(range.low / range.high, down)
                                 : range.high - (range.high - range.low) * down;
        const Rgb color = ramp_color(colors, rows > 1 ? 1.0 - down : 0.5);
        char text[LEGEND_TEXT_BYTES];
        write_value(text, value, digits, plain);
        added = add_row(colors, legend, &color, text);
    }
    return added;
}

/* From the lightest that has any mass to the heaviest. */
static Range mass_range(const Colors *colors, const ParticleData *data)
{
    Range range = {INFINITY, 0.0};
    for (size_t i = 0; i < data->count; i++) {
        const double mass = particle_mass(data, i);
        if (mass > 0.0 && particle_kind(data, i) != colors->exempt) {
            range = (Range){min_double(range.low, mass), max_double(range.high, mass)};
        }
    }
    return (Range){min_double(range.low, range.high), range.high};
}

/* All of a cloud's field that spans decades, as its density does. Empty for any other. */
static Range decades_range(const Channel *channel, const ParticleData *data)
{
    if (!data->frame->is_cloud || channel->column < STANDARD_COLUMNS) {
        return (Range){0};
    }
    Range range = {INFINITY, 0.0};
    for (size_t i = 0; i < data->count; i++) {
        const double value = channel_value(channel, data, i);
        if (value < 0.0) {
            return (Range){0};
        }
        if (value > 0.0 && isfinite(value)) {
            range = (Range){min_double(range.low, value), max_double(range.high, value)};
        }
    }
    return range.high > LOGARITHMIC_SPAN * range.low && !channel->is_length ? range : (Range){0};
}

bool colors_prepare(Colors *colors, const ParticleData *data, Snapshot *snapshot)
{
    LegendRowList *legend = &snapshot->legend;
    if (colors->colormap != (Colormap)snapshot->colormap) {
        set_ramp(colors, (Colormap)snapshot->colormap);
    }
    const Channel *channel = &colors->channel;
    const size_t column = channel->column;
    colors->is_categorical = (column >= COLUMN_NAME && column <= COLUMN_FIXED) ||
                             scale_of(colors) || particles_have_text(data, column);
    colors->is_counted &= colors->same_frame && colors->counted == column;
    if (column == COLUMN_COLOR || data->count == 0) {
        return true;
    }
    if (colors->is_categorical) {
        if (!colors->is_counted) {
            count_categories(colors, data);
        }
        return list_categories(colors, colors->category_count, legend);
    }
    const bool stated = colors->stated_range.low < colors->stated_range.high &&
                        strcmp(channel->word, colors->stated.word) == 0;
    const Range decades = decades_range(channel, data);
    colors->spans_decades = decades.high > 0.0;
    colors->range = stated                  ? colors->stated_range
                    : colors->spans_decades ? decades
                    : column == COLUMN_MASS
                        ? mass_range(colors, data)
                        : channel_range(channel, data, RANGE_DEVIATIONS, colors->exempt);
    if (!stated && colormap_diverges(colors->colormap) && colors->range.low < 0.0 &&
        colors->range.high > 0.0) {
        const double reach = max_double(-colors->range.low, colors->range.high);
        colors->range = (Range){-reach, reach};
    }
    return (is_whole(colors, data) ? list_whole_ramp : list_ramp)(colors, legend);
}

void colors_paint(const Colors *colors, const ParticleData *data, size_t first, size_t count,
                  Rgb *restrict out)
{
    const bool logarithmic = is_logarithmic(colors);
    const Range range =
        logarithmic ? (Range){portable_log(colors->range.low), portable_log(colors->range.high)}
                    : colors->range;
    for (size_t i = first; i < first + count; i++, out++) {
        if (colors->channel.column == COLUMN_COLOR || particle_kind(data, i) == colors->exempt) {
            *out = own_color(colors, data, i);
        } else if (colors->is_categorical) {
            const Category category = category_of(colors, data, i);
            const Category *slot =
                isnan(category.value) ? NULL : &colors->categories[find_slot(colors, category)];
            *out = !slot             ? unknown_color
                   : slot->count > 0 ? slot->color
                                     : category_color(colors, category);
        } else {
            const double value = channel_value(&colors->channel, data, i);
            *out = isnan(value)
                       ? unknown_color
                       : ramp_color(colors,
                                    range_share(range, logarithmic ? portable_log(value) : value));
        }
    }
}
