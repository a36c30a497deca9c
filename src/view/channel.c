#include "view/channel.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

#define NEAR_ZERO 0.25 /* Of the top of a range. */

static const Channel standard[] = {
    {"body", COLUMN_COLOR, false},  {"element", COLUMN_NAME, false},
    {"type", COLUMN_GROUP, false},  {"speed", COLUMN_VX, true},
    {"x", COLUMN_X, false},         {"y", COLUMN_Y, false},
    {"z", COLUMN_Z, false},         {"vx", COLUMN_VX, false},
    {"vy", COLUMN_VY, false},       {"vz", COLUMN_VZ, false},
    {"mass", COLUMN_MASS, false},   {"radius", COLUMN_RADIUS, false},
    {"id", COLUMN_ID, false},       {"kind", COLUMN_KIND, false},
    {"fixed", COLUMN_FIXED, false},
};

static const char *const aliases[][2] = {
    {"group", "type"}, {"name", "element"}, {"color", "body"}, {"neighbors", "neighbours"}};

/* The length of the stem of columns such as fx, fy, fz or force_x, force_y, force_z; or 0. */
static size_t vector_stem(const Column *columns, size_t count)
{
    const size_t length = strlen(columns[0].name);
    for (size_t axis = 0; axis < 3; axis++) {
        if (count < 3 || length < 2 || strlen(columns[axis].name) != length ||
            strncmp(columns[axis].name, columns[0].name, length - 1) != 0 ||
            columns[axis].name[length - 1] != "xyz"[axis]) {
            return 0;
        }
    }
    return length - 1 - (columns[0].name[length - 2] == '_');
}

/* There is a slot for each standard channel, and two for each extra column. */
static size_t slot_count(const ParticleData *data)
{
    return COUNT_OF(standard) + 2 * (data->frame->column_count - STANDARD_COLUMNS);
}

/* Its word is "" if the particles lack it. */
static Channel channel_at(const ParticleData *data, size_t slot)
{
    if (slot < COUNT_OF(standard)) {
        const bool moves = standard[slot].column >= COLUMN_VX && standard[slot].column <= COLUMN_VZ;
        return moves && !particles_move(data) && data->count > 0 ? (Channel){0} : standard[slot];
    }
    slot -= COUNT_OF(standard);
    Channel channel = {.column = STANDARD_COLUMNS + slot / 2, .is_length = slot % 2 == 0};
    const Column *column = &data->frame->columns[channel.column];
    const size_t length = channel.is_length
                              ? vector_stem(column, data->frame->column_count - channel.column)
                              : strlen(column->name);
    snprintf(channel.word, sizeof channel.word, "%.*s", (int)length, column->name);
    return channel;
}

static bool holds_data(const ParticleData *data, size_t column)
{
    return column != COLUMN_COLOR && (column != COLUMN_NAME || data->frame->columns[column].texts);
}

static bool find(const ParticleData *data, const char *word, bool only_data, const char *key,
                 Channel *channel, Error *error)
{
    const char *meant = word;
    for (size_t i = 0; i < COUNT_OF(aliases); i++) {
        meant = strcasecmp(word, aliases[i][0]) == 0 ? aliases[i][1] : meant;
    }
    Suggestion suggestion = {.word = word};
    char all[ERROR_MESSAGE_BYTES / 2] = "";
    Channel nearest = {0};
    for (size_t slot = 0; slot < slot_count(data); slot++) {
        *channel = channel_at(data, slot);
        if (!channel->word[0] || (only_data && !holds_data(data, channel->column))) {
            continue;
        }
        if (strcasecmp(meant, channel->word) == 0 || strcasecmp(word, channel->word) == 0) {
            return true;
        }
        suggestion_offer(&suggestion, channel->word);
        nearest = suggestion.nearest == channel->word ? *channel : nearest;
        suggestion.nearest = nearest.word;
        snprintf(all + strlen(all), sizeof all - strlen(all), ", %s", channel->word);
    }
    return strcasecmp(word, "speed") == 0
               ? error_input(error, "%s is speed, but the recording has no velocities", key)
               : error_input(error, "unknown %s '%.60s'; did you mean '%s'? (one of: %s%s)", key,
                             word, nearest.word, only_data ? "" : "auto, ", all + strlen(", "));
}

bool channel_find(const ParticleData *data, const char *word, const char *automatic,
                  const char *key, Channel *channel, Error *error)
{
    return find(data, strcasecmp(word, "auto") == 0 ? automatic : word, false, key, channel, error);
}

bool channel_find_column(const ParticleData *data, const char *word, const char *key,
                         Channel *channel, Error *error)
{
    return find(data, word, true, key, channel, error);
}

Channel channel_next(const ParticleData *data, const Channel *channel)
{
    bool passed = false;
    for (size_t slot = 0; slot < slot_count(data); slot++) {
        const Channel next = channel_at(data, slot);
        if (passed && next.word[0]) {
            return next;
        }
        passed |= next.column == channel->column && next.is_length == channel->is_length;
    }
    return standard[0];
}

Range channel_range(const Channel *channel, const ParticleData *data, double deviations,
                    BodyKind skipped)
{
    Range ends = {INFINITY, -INFINITY};
    double count = 0.0;
    double first = 0.0; /* The sums are of differences from it, which keeps their digits. */
    double sum = 0.0;
    double squares = 0.0;
    for (size_t i = 0; i < data->count; i++) {
        const double value = channel_value(channel, data, i);
        if (isfinite(value) && particle_kind(data, i) != skipped) {
            first = count++ == 0.0 ? value : first;
            sum += value - first;
            squares += (value - first) * (value - first);
            ends = (Range){min_double(ends.low, value), max_double(ends.high, value)};
        }
    }
    const double mean = first + sum / count;
    const double variance = max_double(squares / count - (sum / count) * (sum / count), 0.0);
    /* With vast values these are NaN, and give way to the ends. */
    const Range range = {max_double(mean - deviations * sqrt(variance), ends.low),
                         min_double(mean + deviations * sqrt(variance), ends.high)};
    if (channel->is_length && range.low < NEAR_ZERO * range.high && isfinite(variance)) {
        return (Range){0.0, 2.0 * sqrt(mean * mean + variance)};
    }
    return count > 0.0 ? range : (Range){0};
}
