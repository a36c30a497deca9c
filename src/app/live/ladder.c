#include "app/live/ladder.h"

#include "app/live/choice.h"
#include "base/scalar.h"
#include "output/formats.h"

/* Frames a second below which a cheaper picture is the better show. Pixels are given up for text
 * more reluctantly. A terminal close by is slowed by the size of the picture rather than by its
 * bytes, so thrift is a last resort there. */
typedef struct FairRates {
    double usual;
    double last_pixels;
} FairRates;

static const FairRates FAR_RATES = {18.0, 14.0};
static const FairRates NEAR_RATES = {4.0, 3.0};

/* The rate that these suit. With a lower one they shrink in proportion. */
static const double USUAL_FPS = 30.0;

/* A round trip of this many seconds has crossed a network. */
static const double FAR_AWAY = 0.04;

static void add_rungs(Ladder *ladder, const OutputType *format, ColorDepth depth)
{
    Governor *governor = &ladder->governor;
    /* Text can be thrifty only with true colours. */
    const bool is_indexed = format->medium == MEDIUM_TERMINAL_CELLS && depth != COLOR_DEPTH_TRUE;
    const int most_thrift = is_indexed ? 0 : format->most_thrift;
    for (int thrift = 0; thrift <= most_thrift && governor->count < GOVERNOR_MAX_RUNGS; thrift++) {
        ladder->rungs[governor->count++] = (Rung){format, depth, thrift};
    }
}

static void add_text_rungs(Ladder *ladder, const LadderRequest *request, const OutputType *format)
{
    ColorDepth depth = request->survey->traits.color_depth;
    add_rungs(ladder, format, depth);
    if (request->may_change_depth && depth == COLOR_DEPTH_TRUE &&
        request->display_depth == COLOR_DEPTH_256) {
        add_rungs(ladder, format, depth = COLOR_DEPTH_256);
    }
    if (request->may_change_format && format != &ascii_format) {
        add_rungs(ladder, format = &ascii_format, depth);
    }
    if (request->may_change_depth && depth > COLOR_DEPTH_16 && format == &ascii_format) {
        add_rungs(ladder, format, COLOR_DEPTH_16);
    }
}

static bool have_same_rungs(const Ladder *one, const Ladder *other)
{
    bool same = one->governor.count == other->governor.count;
    for (size_t i = 0; same && i < one->governor.count; i++) {
        same = one->rungs[i].format == other->rungs[i].format &&
               one->rungs[i].depth == other->rungs[i].depth;
    }
    return same;
}

void ladder_build(Ladder *ladder, LadderRequest request, const Pacer *pacer)
{
    Ladder built = {0};
    size_t pixel_rungs = 0;
    if (request.format->medium == MEDIUM_TERMINAL_CELLS) {
        add_text_rungs(&built, &request, request.format);
    } else {
        add_rungs(&built, request.format, request.survey->traits.color_depth);
        pixel_rungs = built.governor.count;
        if (request.may_change_format && request.format->medium != MEDIUM_SCREEN) {
            add_text_rungs(&built, &request, choice_best_text(request.survey));
        }
    }
    if (have_same_rungs(ladder, &built)) {
        return;
    }
    const bool far = built.far = request.survey->remote || pacer->round_trip > FAR_AWAY;
    const FairRates rates = far ? FAR_RATES : NEAR_RATES;
    const double scale = min_double(1.0 / (pacer->interval * USUAL_FPS), 1.0);
    for (size_t i = 0; i < built.governor.count; i++) {
        built.governor.rungs[i].fair_rate =
            scale * (i + 1 == pixel_rungs ? rates.last_pixels : rates.usual);
    }
    const bool starts_small = far && pacer->expects_replies && pixel_rungs > 0;
    governor_start(&built.governor, starts_small ? pixel_rungs - 1 : 0, pacer);
    *ladder = built;
}

size_t ladder_place_at_rest(const Ladder *ladder)
{
    const size_t place = ladder->governor.rung;
    return ladder->far ? place - (size_t)ladder->rungs[place].thrift : 0;
}
