#include "app/live/quality.h"

#include <limits.h>

#include "app/live/choice.h"
#include "base/scalar.h"
#include "output/formats.h"
#include "output/pixel_quality.h"

/* Frames a second below which a cheaper picture is the better show. Tones are given up readily,
 * resolution less so, and pixels for text least of all. A terminal close by is slowed by the size
 * of the picture rather than by its bytes, so lower quality is a last resort there. */
typedef struct MinRates {
    double tones;
    double resolution;
    double pixels;
    double text;
} MinRates;

static const MinRates FAR_RATES = {33.0, 21.0, 14.0, 18.0};
static const MinRates NEAR_RATES = {4.0, 4.0, 3.0, 4.0};

/* The rate that these suit. With a lower one they shrink in proportion. */
static const double USUAL_FPS = 30.0;

/* A share of that rate. */
static const double LEISURELY = 0.15;

/* Text is held to this many frames a second at any level. It is below FAR_RATES.text, so that a
 * level that needs holding is left. The link's rate is measured poorly by small frames, hence the
 * floor in bytes. */
static const double SLOWEST_TEXT = 17.0;
static const size_t MIN_TEXT_LIMIT = 7000;

/* A round trip of this many seconds has crossed a network. */
static const double FAR_AWAY = 0.04;

/* Text's later levels limit the bytes of a frame, and leave the rest for the next. */
enum {
    LAST_WHOLE_TEXT_LEVEL = 2
};

/* About how many times the next level's bytes each of the first takes: they send changes of colour
 * that the next lets pass. A rash step up to them would hold the keys up. */
static const double TEXT_RATIOS[] = {6.0, 3.0};

/* The format's own levels from `first` to `last`, as far as it has them. */
static void add_levels(QualityTable *quality, const OutputType *format, ColorDepth depth, int first,
                       int last)
{
    Governor *governor = &quality->governor;
    last = min_int(last, format->last_quality_level);
    for (int level = first; level <= last && governor->count < GOVERNOR_MAX_LEVELS; level++) {
        const bool halved =
            format->medium == MEDIUM_TERMINAL_PIXELS && pixel_quality_is_halved(level);
        const char *mark = halved ? "**" : governor->count > 0 ? "*" : "";
        if (format->medium == MEDIUM_TERMINAL_CELLS && level < (int)COUNT_OF(TEXT_RATIOS) &&
            level < last && depth == COLOR_DEPTH_TRUE) {
            governor->levels[governor->count].next_ratio = TEXT_RATIOS[level];
        }
        quality->levels[governor->count++] = (QualityLevel){format, depth, level, mark};
    }
}

/* It is better to have 256 colours than a frame that is not finished. */
static void add_text_levels(QualityTable *quality, const QualityRequest *request,
                            const OutputType *format)
{
    const ColorDepth depth = request->caps->traits.color_depth;
    const bool drops_depth = request->may_change_depth && depth == COLOR_DEPTH_TRUE &&
                             request->display_depth == COLOR_DEPTH_256;
    /* Half blocks save bytes only in true colour. */
    const int last_indexed = format == &blocks_format ? 0 : INT_MAX;
    const int last_true = drops_depth ? LAST_WHOLE_TEXT_LEVEL : INT_MAX;
    add_levels(quality, format, depth, 0, depth == COLOR_DEPTH_TRUE ? last_true : last_indexed);
    if (drops_depth) {
        add_levels(quality, format, COLOR_DEPTH_256, min_int(last_indexed, 1), last_indexed);
    }
}

static double min_rate_of(const QualityLevel *level, MinRates rates)
{
    if (level->format->medium != MEDIUM_TERMINAL_PIXELS) {
        return rates.text;
    }
    if (level->format_level == level->format->last_quality_level) {
        return rates.pixels;
    }
    return pixel_quality_is_halved(level->format_level + 1) ? rates.resolution : rates.tones;
}

static bool have_same_levels(const QualityTable *one, const QualityTable *other)
{
    bool same = one->governor.count == other->governor.count && one->far == other->far;
    for (size_t i = 0; same && i < one->governor.count; i++) {
        same = one->levels[i].format == other->levels[i].format &&
               one->levels[i].depth == other->levels[i].depth;
    }
    return same;
}

/* Of a table of text levels: the best that limits the bytes of a frame, or 0 if none does. */
static size_t first_limited_level(const QualityTable *quality)
{
    for (size_t i = 0; i < quality->governor.count; i++) {
        if (quality->levels[i].format_level > LAST_WHOLE_TEXT_LEVEL) {
            return i;
        }
    }
    return 0;
}

void quality_table_build(QualityTable *quality, QualityRequest request, const Pacer *pacer)
{
    const bool far = request.caps->remote || pacer->round_trip > FAR_AWAY;
    QualityTable built = {.far = far};
    size_t pixel_levels = 0;
    if (request.format->medium == MEDIUM_TERMINAL_CELLS) {
        add_text_levels(&built, &request, request.format);
    } else {
        add_levels(&built, request.format, request.caps->traits.color_depth, 0, INT_MAX);
        pixel_levels = built.governor.count;
        if (request.may_change_format && request.format->medium != MEDIUM_SCREEN) {
            add_text_levels(&built, &request, choice_best_text(request.caps));
        }
    }
    if (have_same_levels(quality, &built)) {
        return;
    }
    const MinRates rates = far ? FAR_RATES : NEAR_RATES;
    const double scale = min_double(1.0 / (pacer->interval * USUAL_FPS), 1.0);
    for (size_t i = 0; i < built.governor.count; i++) {
        built.governor.levels[i].min_rate = scale * min_rate_of(&built.levels[i], rates);
    }
    const bool starts_small = far && (pacer->expects_replies || pacer->byte_rate > 0.0);
    /* At a few frames a second, any link carries text whole. */
    const size_t small_text = scale > LEISURELY ? first_limited_level(&built) : 0;
    const size_t small = pixel_levels > 0 ? pixel_levels - 1 : small_text;
    governor_start(&built.governor, starts_small ? small : 0, pacer);
    *quality = built;
}

size_t quality_level_at_rest(const QualityTable *quality)
{
    size_t place = quality->governor.level;
    while (place > 0 &&
           (!quality->far || quality->levels[place - 1].format == quality->levels[place].format)) {
        place--;
    }
    return place;
}

size_t quality_max_bytes(const QualityTable *quality, const Pacer *pacer)
{
    const double seconds = max_double(pacer->interval * USUAL_FPS, 1.0) / SLOWEST_TEXT;
    const double bytes = min_double(pacer_measured_rate(pacer) * seconds, INT_MAX);
    return quality->far && bytes > 0.0 ? max_size((size_t)bytes, MIN_TEXT_LIMIT) : 0;
}
