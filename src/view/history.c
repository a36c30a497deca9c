#include "view/history.h"

#include <stdio.h>
#include <string.h>

#include "base/scalar.h"

/* A change of less than this share of a value is rounding, and should look flat. */
static const double LEAST_RANGE = 1e-5;

enum {
    LEAST_DIGITS = 3
};

static unsigned halvings_at(const History *history, uint64_t tick)
{
    unsigned halvings = history->halvings;
    while (tick >> halvings >= HISTORY_SLOTS) {
        halvings++;
    }
    return halvings;
}

uint64_t history_next_tick(const History *history, uint64_t tick)
{
    const uint64_t stride = (uint64_t)1 << halvings_at(history, tick);
    return (tick + stride - 1) / stride * stride;
}

void history_record(History *history, size_t series, uint64_t tick, double value)
{
    for (; tick >> history->halvings >= HISTORY_SLOTS; history->halvings++) {
        for (size_t each = 0; each < HISTORY_SERIES; each++) {
            Sample *samples = history->samples[each];
            for (size_t slot = 0; slot < HISTORY_SLOTS; slot++) {
                samples[slot] = 2 * slot < HISTORY_SLOTS ? samples[2 * slot] : (Sample){0};
            }
        }
    }
    history->samples[series][tick >> history->halvings] = (Sample){isfinite(value), value};
}

static size_t slots_before(const History *history, uint64_t tick)
{
    return tick == 0 ? 0 : min_size(((tick - 1) >> history->halvings) + 1, HISTORY_SLOTS);
}

double history_mean(const History *history, size_t series, uint64_t tick, double value)
{
    double sum = value;
    double count = 1.0;
    for (size_t slot = 0; slot < slots_before(history, tick); slot++) {
        const Sample sample = history->samples[series][slot];
        sum += sample.known ? sample.value : 0.0;
        count += sample.known;
    }
    return sum / count;
}

/* With the digits that it takes to show a hundredth of the range. */
static void label_plot(Plot *plot, const char *name, double value, double low, double high)
{
    const double size = max_double(fabs(low), fabs(high));
    int digits = LEAST_DIGITS;
    for (double ratio = size / (high - low); ratio >= 10.0; digits++) {
        ratio /= 10.0;
    }
    digits = size >= 100.0 && size < 1e6
                 ? max_int(digits, 3 + (size >= 999.5) + (size >= 9999.5) + (size >= 99999.5))
                 : digits;
    snprintf(plot->heading, sizeof plot->heading, "%s  %.*g", name, digits, value);
    snprintf(plot->low, sizeof plot->low, "%.*g", digits, low);
    snprintf(plot->high, sizeof plot->high, "%.*g", digits, high);
}

bool history_plot(const History *history, size_t series, uint64_t tick, double value,
                  const char *name, uint64_t least_ticks, Plot *plot)
{
    const Sample *samples = history->samples[series];
    const size_t slots = slots_before(history, tick);
    uint64_t first = tick;
    double low = value;
    double high = value;
    for (size_t slot = slots; slot-- > 0;) {
        if (samples[slot].known) {
            first = (uint64_t)slot << history->halvings;
            low = min_double(low, samples[slot].value);
            high = max_double(high, samples[slot].value);
        }
    }
    const double size = max_double(fabs(low), fabs(high));
    const double missing =
        low == high && low == floor(low) && size < 1e5 ? 2.0 : LEAST_RANGE * size - (high - low);
    low -= 0.5 * max_double(missing, 0.0);
    high += 0.5 * max_double(missing, 0.0);
    if (!isfinite(value) || !isfinite(high - low) || high <= low) {
        return true;
    }
    label_plot(plot, name, value, low, high);
    const double width = max_double((double)(tick - first), (double)least_ticks);
    bool added = true;
    for (size_t slot = 0; added && slot <= slots; slot++) {
        const uint64_t at = slot < slots ? (uint64_t)slot << history->halvings : tick;
        const Sample sample = slot < slots ? samples[slot] : (Sample){true, value};
        added = !sample.known ||
                LIST_APPEND(&plot->points, (vec2s){{(float)((double)(at - first) / width),
                                                    (float)((sample.value - low) / (high - low))}});
    }
    return added;
}
