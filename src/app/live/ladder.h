/* The ways to show a picture on one terminal, from the best to the cheapest, and the governor that
 * picks among them. Nothing here reads or writes. */
#ifndef GRAVITTY_APP_LIVE_LADDER_H
#define GRAVITTY_APP_LIVE_LADDER_H

#include "output/output.h"
#include "term/governor.h"
#include "term/survey.h"

typedef struct Rung {
    const OutputType *format;
    ColorDepth depth;
    int thrift;
} Rung;

typedef struct LadderRequest {
    const Survey *survey;
    const OutputType *format;
    bool may_change_format;
    bool may_change_depth;
    ColorDepth display_depth; /* The most that ncurses can show. */
} LadderRequest;

typedef struct Ladder {
    Rung rungs[GOVERNOR_MAX_RUNGS];
    Governor governor;
    bool far; /* The terminal is across a network. */
} Ladder;

/* Start with all zeros. If the rungs come out as they were, the governor keeps its place. */
void ladder_build(Ladder *ladder, LadderRequest request, const Pacer *pacer);

/* The rung for a picture that stands still, and so can afford to be better: the best of all; or,
 * across a network, the best that needs no other format. */
size_t ladder_place_at_rest(const Ladder *ladder);

#endif
