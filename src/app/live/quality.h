/* The ways to show a picture on one terminal, from the best to the cheapest, and the governor that
 * picks among them. Nothing here reads or writes. */
#ifndef GRAVITTY_APP_LIVE_QUALITY_H
#define GRAVITTY_APP_LIVE_QUALITY_H

#include "output/output.h"
#include "term/capabilities.h"
#include "term/governor.h"

typedef struct QualityLevel {
    const OutputType *format;
    ColorDepth depth;
    int format_level;
    const char *mark; /* For the status line: none at the best, two stars at half resolution. */
} QualityLevel;

typedef struct QualityRequest {
    const Capabilities *caps;
    const OutputType *format;
    bool may_change_format;
    bool may_change_depth;
    ColorDepth display_depth; /* The most that ncurses can show. */
} QualityRequest;

typedef struct QualityTable {
    QualityLevel levels[GOVERNOR_MAX_LEVELS];
    Governor governor;
    bool far; /* The terminal is across a network. */
} QualityTable;

/* Start with all zeros. If the levels come out as they were, the governor keeps its place. */
void quality_table_build(QualityTable *quality, QualityRequest request, const Pacer *pacer);

/* The level for a picture that stands still, and so can afford to be better: the best of all; or,
 * across a network, the best that needs no other format. */
size_t quality_level_at_rest(const QualityTable *quality);

/* The most bytes for a frame of text, so that a sudden burst of change does not stall a far link
 * until the level has been stepped down. 0 for no limit. */
size_t quality_max_bytes(const QualityTable *quality, const Pacer *pacer);

#endif
