/* The things about a recorded body that its colour or its size can show. */
#ifndef GRAVITTY_MODELS_REPLAY_CHANNEL_H
#define GRAVITTY_MODELS_REPLAY_CHANNEL_H

#include "base/scalar.h"
#include "config/settings.h"
#include "io/body_table.h"

typedef enum ChannelKind {
    CHANNEL_OWN, /* What the file gives, or a different one for each body. */
    CHANNEL_ELEMENT,
    CHANNEL_TYPE,

    /* The rest are numbers. */
    CHANNEL_SPEED,
    CHANNEL_POSITION,
    CHANNEL_VELOCITY,
    CHANNEL_MASS,
    CHANNEL_RADIUS,
    CHANNEL_ID,
    CHANNEL_EXTRA,
    CHANNEL_EXTRA_LENGTH, /* Of the vector in three extra columns. */
} ChannelKind;

typedef struct Channel {
    char word[SETTING_WORD_BYTES];
    ChannelKind kind;
    size_t index; /* An axis, or an extra column. */
} Channel;

typedef LIST_OF(Channel) ChannelList;

typedef struct Range {
    double low;
    double high;
} Range;

/* Lists what a recording with this first frame has to show. Fails when memory is short. */
bool channels_list(ChannelList *channels, const DataFrame *first, const ExtraColumns *extras);

/* Finds the channel that `key` names, or the one that suits the frame if `word` is "auto". */
bool channels_find(const ChannelList *channels, const char *word, const char *key,
                   ChannelKind automatic, size_t *index, Error *error);

/* The colouring that tells most about a recording with this first frame. */
ChannelKind channel_best_for(const DataFrame *first);

static inline bool channel_is_number(const Channel *channel)
{
    return channel->kind >= CHANNEL_SPEED;
}

/* May be NaN. */
double channel_value(const Channel *channel, const DataFrame *frame, size_t body);

/* Where most of a frame's values lie. It moves smoothly from one frame to the next. */
Range channel_range(const Channel *channel, const DataFrame *frame);

/* From 0 at `low` to 1 at `high`, and a half when they are the same. */
double range_share(Range range, double value);

/* Sums from which a range is found. All zeros to start. */
typedef struct Spread {
    double count;
    double first; /* The sums are of differences from it, which keeps their digits. */
    double sum;
    double squares;
    Range ends;
} Spread;

static inline void spread_add(Spread *spread, double value)
{
    if (spread->count++ == 0.0) {
        spread->first = spread->ends.low = spread->ends.high = value;
    }
    const double difference = value - spread->first;
    spread->sum += difference;
    spread->squares += difference * difference;
    spread->ends.low = min_double(spread->ends.low, value);
    spread->ends.high = max_double(spread->ends.high, value);
}

/* From the least value to the greatest, but within so many deviations of the mean. */
Range spread_range(const Spread *spread, double deviations);

#endif
