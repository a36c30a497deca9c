#include "output/sixel/palette.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "output/sixel/cluster.h"

/* A shade weighs the square root of its pixels, so that a small planet is heard beside the sky;
 * but past this weight more pixels add nothing, as the grid's few colours are exact already. */
static const float HEAVIEST_BY_SIZE = 10.0f;
/* Steps show most in a smooth glow, whose runs are long. This is the weight that they add. */
static const float FLATNESS_WEIGHT = 0.4f;
static const float FLATTEST_RUN = 8.0f;
/* The least error that a colour must remove to be worth its bytes, over the picture's side. */
static const float COLOR_PRICE = 2.0f;
/* A slot gives way only to one that is this many times as useful, so two never take turns. */
static const float TENURE = 4.0f;
/* A slot follows its shades once its squared distance from their mean passes one step of a
 * sixel colour in each channel, plus a share of their variance. */
static const float DRIFT_FLOOR = 3 * 2.55f * 2.55f / 2;
static const float DRIFT_SHARE = 0.5f;
/* A waiting cut that has grown this many times as useful is for something new. */
static const float URGENT_GROWTH = 2.0f;
/* With more of its weight than this in colours that the last frame lacked, a picture is new. */
static const float NEW_PICTURE_SHARE = 0.5f;

enum {
    NO_SLOT = 0, /* Also the background's, whose bin is not among the shades. */
    MAX_RETIRED_AT_ONCE = 16,
    /* Seeking slots to retire doubles the cost of a fit, and is seldom urgent. */
    FITS_PER_REVIEW = 8,
    /* The tables by bin outgrow the cache, so their entries are fetched this many turns early. */
    LOOK_AHEAD = 24,
};

struct SixelPalette {
    const RunKernels *kernels;
    int limit; /* Of the last fit; 0 when there is none to build on. */
    int fits_to_review;
    float reviewed_gain; /* Of the best cut that the last review left waiting. */
    /* By slot. A vacant one has no shades and no colour. */
    Cluster clusters[MAX_COLORS];
    ColorSet colors;
    uint8_t index_of_slot[MAX_COLORS];

    Shade *loose;
    Shade *grouped; /* The clusters are pieces of this. */
    size_t shade_count;
    uint8_t slot_of_bin[BIN_COUNT];
};

static uint8_t sixel_channel(float channel)
{
    return (uint8_t)((percent_of_channel(channel) * 255 + 50) / 100);
}

/* The nearest colour that sixel can state. */
static Rgb sixel_color(Channels color)
{
    return (Rgb){sixel_channel(color[0]), sixel_channel(color[1]), sixel_channel(color[2])};
}

static Channels channels_of(Rgb color)
{
    return (Channels){color.red, color.green, color.blue};
}

void sixel_palette_forget(SixelPalette *palette)
{
    palette->limit = 0;
}

SixelPalette *sixel_palette_create(SimdLevel simd)
{
    SixelPalette *palette = calloc(1, sizeof *palette);
    if (!palette) {
        return NULL;
    }
    palette->kernels = SIMD_SELECT(run_kernels, simd);
    palette->loose = calloc(BIN_COUNT, sizeof *palette->loose);
    palette->grouped = calloc(BIN_COUNT, sizeof *palette->grouped);
    if (!palette->loose || !palette->grouped) {
        sixel_palette_destroy(palette);
        return NULL;
    }
    return palette;
}

void sixel_palette_destroy(SixelPalette *palette)
{
    if (palette) {
        free(palette->loose);
        free(palette->grouped);
        free(palette);
    }
}

/* The middle of a bin; but none and full stay so. */
static float channel_of_bin(uint32_t place)
{
    if (place == 0 || place == BINS_ALONG - 1) {
        return place == 0 ? 0.0f : 255.0f;
    }
    return (float)(place * BIN_SIDE) + (BIN_SIDE - 1) / 2.0f;
}

static Shade shade_of(uint32_t bin, BinCount count)
{
    const float flat = min_float((float)count.pixels / (float)count.runs, FLATTEST_RUN) - 1.0f;
    const float size = sqrtf((float)count.pixels);
    return (Shade){
        .color = {channel_of_bin(bin % BINS_ALONG), channel_of_bin(bin / BINS_ALONG % BINS_ALONG),
                  channel_of_bin(bin / BINS_ALONG / BINS_ALONG)},
        .weight = min_float(size, HEAVIEST_BY_SIZE) + size * FLATNESS_WEIGHT * flat * flat,
        .bin = bin % BIN_COUNT,
        .count = count,
    };
}

/* Replaces the last frame's shades, and says whether this one is much like it. */
static bool load_shades(SixelPalette *palette, const Histogram *histogram, Rgb background)
{
    size_t count = 0;
    float weight = 0.0f;
    float new_weight = 0.0f;
    for (size_t i = 0; i < histogram->bin_count; i++) {
        const uint32_t later = histogram->bins[min_size(i + LOOK_AHEAD, histogram->bin_count - 1)];
        __builtin_prefetch(&histogram->counts[later]);
        __builtin_prefetch(&palette->slot_of_bin[later]);
        Shade shade = shade_of(histogram->bins[i], histogram->counts[histogram->bins[i]]);
        if (shade.bin != bin_of(background)) {
            shade.slot = palette->slot_of_bin[shade.bin];
            weight += shade.weight;
            new_weight += shade.slot == NO_SLOT ? shade.weight : 0.0f;
            palette->loose[count++] = shade;
        }
    }
    for (size_t i = 0; i < palette->shade_count; i++) {
        palette->slot_of_bin[palette->grouped[i].bin] = NO_SLOT;
    }
    palette->shade_count = count;
    return new_weight <= NEW_PICTURE_SHARE * weight;
}

/* Gathers the loose shades by slot. One whose slot has no colour goes to the nearest. */
static void regroup(SixelPalette *palette)
{
    size_t counts[MAX_COLORS] = {0};
    for (size_t i = 0; i < palette->shade_count; i++) {
        Shade *shade = &palette->loose[i];
        if (!color_set_has(&palette->colors, shade->slot)) {
            const Rgb color = {(uint8_t)shade->color[0], (uint8_t)shade->color[1],
                               (uint8_t)shade->color[2]};
            shade->slot = (uint8_t)palette->kernels->nearest(&palette->colors, color).index;
        }
        counts[shade->slot]++;
    }
    Shade *next[MAX_COLORS] = {palette->grouped};
    for (int slot = 1; slot < MAX_COLORS; slot++) {
        next[slot] = next[slot - 1] + counts[slot - 1];
    }
    for (size_t i = 0; i < palette->shade_count; i++) {
        *next[palette->loose[i].slot]++ = palette->loose[i];
    }
    for (int slot = 1; slot < MAX_COLORS; slot++) {
        const size_t count = counts[slot];
        palette->clusters[slot] = count ? cluster_measure(next[slot] - count, count) : (Cluster){0};
        if (count == 0) {
            color_set_drop(&palette->colors, slot);
        }
    }
}

static void start_anew(SixelPalette *palette)
{
    for (int slot = 0; slot < COLOR_SET_SIZE; slot++) {
        color_set_drop(&palette->colors, slot);
    }
    memset(palette->clusters, 0, sizeof palette->clusters);
    if (palette->shade_count > 0) {
        memcpy(palette->grouped, palette->loose, palette->shade_count * sizeof(Shade));
        palette->clusters[1] = cluster_measure(palette->grouped, palette->shade_count);
    }
}

static int best_cut(const SixelPalette *palette)
{
    int best = NO_SLOT;
    float gain = 0.0f;
    for (int slot = 1; slot < palette->limit; slot++) {
        if (palette->clusters[slot].gain > gain) {
            gain = palette->clusters[slot].gain;
            best = slot;
        }
    }
    return best;
}

/* Fills vacant slots by cutting clusters, for as long as that pays. */
static void cut_clusters(SixelPalette *palette, float price)
{
    for (int vacant = 1; vacant < palette->limit; vacant++) {
        if (palette->clusters[vacant].count > 0) {
            continue;
        }
        Cluster *parent = &palette->clusters[best_cut(palette)];
        if (parent->gain <= price) {
            return;
        }
        const Cluster low = cluster_measure(parent->shades, parent->cut);
        const Cluster high =
            cluster_measure(parent->shades + parent->cut, parent->count - parent->cut);
        *parent = low.weight >= high.weight ? low : high;
        palette->clusters[vacant] = low.weight >= high.weight ? high : low;
    }
}

static void settle_colors(SixelPalette *palette)
{
    for (int slot = 1; slot < palette->limit; slot++) {
        const Cluster *cluster = &palette->clusters[slot];
        if (cluster->count == 0) {
            continue;
        }
        const Channels ideal = cluster_color(cluster);
        const Channels held = channels_of(color_set_get(&palette->colors, slot));
        const bool close =
            color_set_has(&palette->colors, slot) &&
            channels_squared_length(held - ideal) <= DRIFT_FLOOR + DRIFT_SHARE * cluster->variance;
        if (!close) {
            color_set_put(&palette->colors, slot, sixel_color(ideal));
        }
        for (size_t i = 0; i < cluster->count; i++) {
            cluster->shades[i].slot = (uint8_t)slot;
        }
    }
}

/* The error that giving a slot's shades to its nearest neighbour would add. */
static float worth_of(SixelPalette *palette, int slot)
{
    const Rgb color = color_set_get(&palette->colors, slot);
    color_set_drop(&palette->colors, slot);
    const Nearest heir = palette->kernels->nearest(&palette->colors, color);
    color_set_put(&palette->colors, slot, color);
    return color_set_has(&palette->colors, heir.index) && heir.index != slot
               ? palette->clusters[slot].weight * (float)heir.squared_distance
               : INFINITY;
}

/* Drops the slots that no longer pay, or that a waiting cut outbids. True if there were any. */
static bool retire_slots(SixelPalette *palette, float price)
{
    float worths[MAX_COLORS];
    for (int slot = 0; slot < MAX_COLORS; slot++) {
        worths[slot] = color_set_has(&palette->colors, slot) ? worth_of(palette, slot) : INFINITY;
    }
    bool any = false;
    for (int attempt = 0; attempt < MAX_RETIRED_AT_ONCE; attempt++) {
        int least = NO_SLOT;
        for (int slot = 1; slot < palette->limit; slot++) {
            least = worths[slot] < worths[least] ? slot : least;
        }
        Cluster *bidder = &palette->clusters[best_cut(palette)];
        const float bar = max_float(bidder->gain, price) / TENURE;
        if (worths[least] >= bar) {
            break;
        }
        worths[least] = INFINITY;
        if (worth_of(palette, least) < bar) { /* Its heir may have gone since. */
            color_set_drop(&palette->colors, least);
            bidder->gain = 0.0f;
            any = true;
        }
    }
    return any;
}

static void assign_indices(SixelPalette *palette, Rgb background, ColorTable *color_table)
{
    uint32_t runs[MAX_COLORS];
    int order[MAX_COLORS];
    color_table->count = 1;
    for (int slot = 1; slot < palette->limit; slot++) {
        const Cluster *cluster = &palette->clusters[slot];
        runs[slot] = 0;
        for (size_t i = 0; i < cluster->count; i++) {
            palette->slot_of_bin[cluster->shades[i].bin] = (uint8_t)slot;
            runs[slot] += cluster->shades[i].count.runs;
        }
        if (cluster->count > 0) {
            int index = color_table->count++;
            for (; index > 1 && runs[order[index - 1]] < runs[slot]; index--) {
                order[index] = order[index - 1];
            }
            order[index] = slot;
        }
    }
    color_table->colors[INDEX_BACKGROUND] = sixel_color(channels_of(background));
    for (int index = 1; index < color_table->count; index++) {
        palette->index_of_slot[order[index]] = (uint8_t)index;
        color_table->colors[index] = color_set_get(&palette->colors, order[index]);
    }
}

static void refine(SixelPalette *palette, float price)
{
    cut_clusters(palette, price);
    settle_colors(palette);
}

/* Now and then, or at once if something new is waiting for a colour. */
static void review(SixelPalette *palette, float price)
{
    const float gain = palette->clusters[best_cut(palette)].gain;
    if (--palette->fits_to_review > 0 && gain <= URGENT_GROWTH * palette->reviewed_gain) {
        return;
    }
    if (retire_slots(palette, price)) {
        memcpy(palette->loose, palette->grouped, palette->shade_count * sizeof(Shade));
        regroup(palette);
        refine(palette, price);
    }
    palette->fits_to_review = FITS_PER_REVIEW;
    palette->reviewed_gain = palette->clusters[best_cut(palette)].gain;
}

IndexMap sixel_palette_fit(SixelPalette *palette, const Histogram *histogram, Rgb background,
                           int limit, ColorTable *color_table)
{
    const float price = COLOR_PRICE * sqrtf((float)histogram->pixel_count);
    const bool familiar = load_shades(palette, histogram, background) && limit == palette->limit;
    palette->limit = limit;
    if (familiar) {
        regroup(palette);
        refine(palette, price);
        review(palette, price);
    } else {
        palette->fits_to_review = 0;
        start_anew(palette);
        refine(palette, price);
    }
    assign_indices(palette, background, color_table);
    return (IndexMap){palette->slot_of_bin, palette->index_of_slot};
}
