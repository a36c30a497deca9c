#include "models/replay/channel.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

/* A few hot atoms should not leave all the rest in one colour. */
#define RANGE_DEVIATIONS 2.5

static const Channel built_in[] = {
    {"body", CHANNEL_OWN, 0},    {"element", CHANNEL_ELEMENT, 0}, {"type", CHANNEL_TYPE, 0},
    {"speed", CHANNEL_SPEED, 0}, {"x", CHANNEL_POSITION, 0},      {"y", CHANNEL_POSITION, 1},
    {"z", CHANNEL_POSITION, 2},  {"vx", CHANNEL_VELOCITY, 0},     {"vy", CHANNEL_VELOCITY, 1},
    {"vz", CHANNEL_VELOCITY, 2}, {"mass", CHANNEL_MASS, 0},       {"radius", CHANNEL_RADIUS, 0},
    {"id", CHANNEL_ID, 0},
};

/* The length of the stem of columns such as fx, fy, fz or force_x, force_y, force_z; or 0. */
static size_t vector_stem(const char *const *names, size_t count)
{
    const size_t length = strlen(names[0]);
    if (count < 3 || length < 2) {
        return 0;
    }
    for (size_t axis = 0; axis < 3; axis++) {
        if (strlen(names[axis]) != length || strncmp(names[axis], names[0], length - 1) != 0 ||
            names[axis][length - 1] != "xyz"[axis]) {
            return 0;
        }
    }
    return length - 1 - (names[0][length - 2] == '_');
}

static bool add_extra(ChannelList *channels, const char *name, size_t length, ChannelKind kind,
                      size_t index)
{
    Channel channel = {.kind = kind, .index = index};
    snprintf(channel.word, sizeof channel.word, "%.*s", (int)length, name);
    return length == 0 || LIST_APPEND(channels, channel);
}

bool channels_list(ChannelList *channels, const DataFrame *first, const ExtraColumns *extras)
{
    for (size_t i = 0; i < COUNT_OF(built_in); i++) {
        const bool moves =
            built_in[i].kind == CHANNEL_SPEED || built_in[i].kind == CHANNEL_VELOCITY;
        if ((first->columns[COLUMN_VX].values || !moves) && !LIST_APPEND(channels, built_in[i])) {
            return false;
        }
    }
    for (size_t i = 0; i < extras->count; i++) {
        const char *name = extras->names[i];
        const size_t stem = vector_stem(&extras->names[i], extras->count - i);
        if (!add_extra(channels, name, stem, CHANNEL_EXTRA_LENGTH, i) ||
            !add_extra(channels, name, strlen(name), CHANNEL_EXTRA, i)) {
            return false;
        }
    }
    return true;
}

bool channels_find(const ChannelList *channels, const char *word, const char *key,
                   ChannelKind automatic, size_t *index, Error *error)
{
    /* The csv format's names for the same things. */
    word = strcasecmp(word, "group") == 0  ? "type"
           : strcasecmp(word, "name") == 0 ? "element"
                                           : word;
    const char *words[COUNT_OF(built_in) + 2 * (size_t)MAX_COLUMNS + 1] = {0};
    for (size_t i = 0; i < channels->count; i++) {
        words[i] = channels->items[i].word;
        if (strcasecmp(word, "auto") == 0 && channels->items[i].kind == automatic) {
            *index = i;
            return true;
        }
    }
    if (strcasecmp(word, "speed") == 0 && channels->items[CHANNEL_SPEED].kind != CHANNEL_SPEED &&
        !text_to_choice(word, words, key, index, error)) {
        return error_input(error, "%s is speed, but the recording has no velocities", key);
    }
    return text_to_choice(word, words, key, index, error);
}

ChannelKind channel_best_for(const DataFrame *first)
{
    bool named = false;
    bool typed = false;
    bool one_name = true; /* LAMMPS calls every atom C unless it is told the elements. */
    for (size_t i = 0; i < first->count; i++) {
        const TableBody stored = table_body_get(first, i);
        const TableBody *body = &stored;
        if (body->has_color || body->kind == TABLE_KIND_PLANET) {
            return CHANNEL_OWN;
        }
        named |= body->name[0] != '\0' && body->kind != TABLE_KIND_STAR;
        one_name &= body->name == data_frame_name(first, 0);
        typed |= body->group != table_body_get(first, 0).group;
    }
    return named && !(one_name && typed)                ? CHANNEL_ELEMENT
           : typed || !first->columns[COLUMN_VX].values ? CHANNEL_TYPE
                                                        : CHANNEL_SPEED;
}

static double length_of(const double vector[3])
{
    return sqrt(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]);
}

double channel_value(const Channel *channel, const DataFrame *frame, size_t body)
{
    const TableBody stored = table_body_get(frame, body);
    const TableBody *row = &stored;
    switch (channel->kind) {
    case CHANNEL_OWN:
    case CHANNEL_ELEMENT:
    case CHANNEL_TYPE:
        return row->group;
    case CHANNEL_SPEED:
        return length_of(row->velocity);
    case CHANNEL_POSITION:
        return row->position[channel->index];
    case CHANNEL_VELOCITY:
        return row->velocity[channel->index];
    case CHANNEL_MASS:
        return row->mass;
    case CHANNEL_RADIUS:
        return row->radius;
    case CHANNEL_ID:
        return row->id;
    case CHANNEL_EXTRA:
    case CHANNEL_EXTRA_LENGTH:
        break;
    }
    double extra[3];
    for (size_t i = 0; i < (channel->kind == CHANNEL_EXTRA ? 1 : 3); i++) {
        extra[i] = data_frame_value(frame, STANDARD_COLUMNS + channel->index + i, body);
    }
    return channel->kind == CHANNEL_EXTRA ? *extra : length_of(extra);
}

Range spread_range(const Spread *spread, double deviations)
{
    const double shift = spread->sum / spread->count;
    const double variance = max_double(spread->squares / spread->count - shift * shift, 0.0);
    const double mean = spread->first + shift;
    const double reach = deviations * sqrt(variance);
    /* With no values, or vast ones, these are NaN, and give way to the ends. */
    return (Range){max_double(mean - reach, spread->ends.low),
                   min_double(mean + reach, spread->ends.high)};
}

Range channel_range(const Channel *channel, const DataFrame *frame)
{
    Spread spread = {0};
    for (size_t i = 0; i < frame->count; i++) {
        const double value = channel_value(channel, frame, i);
        if (isfinite(value)) {
            spread_add(&spread, value);
        }
    }
    return spread_range(&spread, RANGE_DEVIATIONS);
}

double range_share(Range range, double value)
{
    return range.high > range.low
               ? clamp_double((value - range.low) / (range.high - range.low), 0.0, 1.0)
               : 0.5;
}
