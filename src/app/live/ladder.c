#include "app/live/ladder.h"

#include "app/live/choice.h"
#include "base/scalar.h"
#include "output/formats.h"

/* Frames a second below which a cheaper picture is the better show. Pixels are given up for text
 * more reluctantly; most of all on a terminal close by, which is slow only while it is busy. */
static const double FAIR_RATE = 18.0;
static const double FAIR_RATE_OF_LAST_PIXELS = 14.0;
static const double FAIR_RATE_OF_LAST_PIXELS_NEARBY = 4.0;

/* The rate that these suit. With a lower one they shrink in proportion. */
static const double USUAL_FPS = 30.0;

/* A round trip of this many seconds has crossed a network. */
static const double FAR_AWAY = 0.04;

static void add_rungs(Ladder *ladder, const OutputType *format, ColorDepth depth)
{
    Governor *governor = &ladder->governor;
    for (int thrift = 0; thrift <= format->most_thrift && governor->count < GOVERNOR_MAX_RUNGS;
         thrift++) {
        governor->rungs[governor->count].fair_rate = FAIR_RATE;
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
    const bool far = request.survey->remote || pacer->round_trip > FAR_AWAY;
    Ladder built = {0};
    Governor *governor = &built.governor;
    size_t first = 0;
    if (request.format->medium == MEDIUM_TERMINAL_CELLS) {
        add_text_rungs(&built, &request, request.format);
    } else {
        add_rungs(&built, request.format, request.survey->traits.color_depth);
        const size_t last = governor->count - 1;
        governor->rungs[last].fair_rate =
            far ? FAIR_RATE_OF_LAST_PIXELS : FAIR_RATE_OF_LAST_PIXELS_NEARBY;
        first = far && pacer->expects_replies ? last : 0; /* Start small. */
        if (request.may_change_format && request.format->medium != MEDIUM_SCREEN) {
            add_text_rungs(&built, &request, choice_best_text(request.survey));
        }
    }
    for (size_t i = 0; i < governor->count; i++) {
        governor->rungs[i].fair_rate *= min_double(1.0 / (pacer->interval * USUAL_FPS), 1.0);
    }
    if (!have_same_rungs(ladder, &built)) {
        *ladder = built;
        governor_start(&ladder->governor, first, pacer);
    }
}

Rung ladder_rung(const Ladder *ladder)
{
    return ladder->rungs[ladder->governor.rung];
}
