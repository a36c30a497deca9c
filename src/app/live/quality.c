#include "app/live/quality.h"

#include "app/live/choice.h"
#include "base/scalar.h"
#include "output/formats.h"

/* Frames a second below which a cheaper picture is the better show. Pixels are given up for text
 * more reluctantly. A terminal close by is slowed by the size of the picture rather than by its
 * bytes, so lower quality is a last resort there. */
typedef struct MinRates {
    double usual;
    double last_pixels;
} MinRates;

static const MinRates FAR_RATES = {18.0, 14.0};
static const MinRates NEAR_RATES = {4.0, 3.0};

/* The rate that these suit. With a lower one they shrink in proportion. */
static const double USUAL_FPS = 30.0;

/* A round trip of this many seconds has crossed a network. */
static const double FAR_AWAY = 0.04;

static void add_levels(QualityTable *quality, const OutputType *format, ColorDepth depth)
{
    Governor *governor = &quality->governor;
    /* Text can save bytes only with true colours. */
    const bool is_indexed = format->medium == MEDIUM_TERMINAL_CELLS && depth != COLOR_DEPTH_TRUE;
    const int last_quality_level = is_indexed ? 0 : format->last_quality_level;
    for (int format_level = 0;
         format_level <= last_quality_level && governor->count < GOVERNOR_MAX_LEVELS;
         format_level++) {
        quality->levels[governor->count++] = (QualityLevel){format, depth, format_level};
    }
}

static void add_text_levels(QualityTable *quality, const QualityRequest *request,
                            const OutputType *format)
{
    ColorDepth depth = request->caps->traits.color_depth;
    add_levels(quality, format, depth);
    if (request->may_change_depth && depth == COLOR_DEPTH_TRUE &&
        request->display_depth == COLOR_DEPTH_256) {
        add_levels(quality, format, depth = COLOR_DEPTH_256);
    }
    if (request->may_change_format && format != &ascii_format) {
        add_levels(quality, format = &ascii_format, depth);
    }
    if (request->may_change_depth && depth > COLOR_DEPTH_16 && format == &ascii_format) {
        add_levels(quality, format, COLOR_DEPTH_16);
    }
}

static bool have_same_levels(const QualityTable *one, const QualityTable *other)
{
    bool same = one->governor.count == other->governor.count;
    for (size_t i = 0; same && i < one->governor.count; i++) {
        same = one->levels[i].format == other->levels[i].format &&
               one->levels[i].depth == other->levels[i].depth;
    }
    return same;
}

void quality_table_build(QualityTable *quality, QualityRequest request, const Pacer *pacer)
{
    QualityTable built = {0};
    size_t pixel_levels = 0;
    if (request.format->medium == MEDIUM_TERMINAL_CELLS) {
        add_text_levels(&built, &request, request.format);
    } else {
        add_levels(&built, request.format, request.caps->traits.color_depth);
        pixel_levels = built.governor.count;
        if (request.may_change_format && request.format->medium != MEDIUM_SCREEN) {
            add_text_levels(&built, &request, choice_best_text(request.caps));
        }
    }
    if (have_same_levels(quality, &built)) {
        return;
    }
    const bool far = built.far = request.caps->remote || pacer->round_trip > FAR_AWAY;
    const MinRates rates = far ? FAR_RATES : NEAR_RATES;
    const double scale = min_double(1.0 / (pacer->interval * USUAL_FPS), 1.0);
    for (size_t i = 0; i < built.governor.count; i++) {
        built.governor.levels[i].min_rate =
            scale * (i + 1 == pixel_levels ? rates.last_pixels : rates.usual);
    }
    const bool starts_small = far && pacer->expects_replies && pixel_levels > 0;
    governor_start(&built.governor, starts_small ? pixel_levels - 1 : 0, pacer);
    *quality = built;
}

size_t quality_level_at_rest(const QualityTable *quality)
{
    const size_t place = quality->governor.level;
    return quality->far ? place - (size_t)quality->levels[place].format_level : 0;
}
