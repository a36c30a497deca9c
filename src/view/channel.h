/* A channel is something about a particle that its colour or its size can show: a column, or the
 * length of the vector in three. */
#ifndef GRAVITTY_VIEW_CHANNEL_H
#define GRAVITTY_VIEW_CHANNEL_H

#include "base/error.h"
#include "view/particle_data.h"

typedef struct Channel {
    char word[64];
    size_t column; /* COLUMN_COLOR stands for each particle's own colour, or its own size. */
    bool is_length;
} Channel;

typedef struct Range {
    double low;
    double high;
} Range;

/* Finds the channel that `word` names, or `automatic` if it is "auto". The error calls the word a
 * `key`, and lists the channels. */
bool channel_find(const ParticleData *data, const char *word, const char *automatic,
                  const char *key, Channel *channel, Error *error);

/* The same for a column to compare, which is not "body", nor "element" if nothing has a name. */
bool channel_find_column(const ParticleData *data, const char *word, const char *key,
                         Channel *channel, Error *error);

/* The one after it, and the first after the last. */
Channel channel_next(const ParticleData *data, const Channel *channel);

/* May be NaN. */
static inline double channel_value(const Channel *channel, const ParticleData *data, size_t i)
{
    return channel->is_length ? vector_length(particle_vector(data, channel->column, i))
                              : particle_value(data, channel->column, i);
}

/* From 0 at `low` to 1 at `high`, and a half when they are the same. */
static inline double range_share(Range range, double value)
{
    return range.high > range.low
               ? clamp_double((value - range.low) / (range.high - range.low), 0.0, 1.0)
               : 0.5;
}

/* From the least value to the greatest, but within so many deviations of the mean, so that it moves
 * smoothly from one frame to the next. Lengths that reach down towards 0 run from there to twice
 * their r.m.s., which in a gas never changes. Particles of the kind `skipped` do not count. */
Range channel_range(const Channel *channel, const ParticleData *data, double deviations,
                    BodyKind skipped);

#endif
