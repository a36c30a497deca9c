#include "output/sixel/cluster.h"

#include <math.h>

#include "base/scalar.h"

/* How far from the mean a cut may lie, in standard deviations. Evenly spread colours reach 1.7. */
static const float CUT_LEEWAY = 0.9f;

typedef struct Spread {
    float weight;
    Channels mean;
    Channels variance;
    Channels least;
    Channels most;
} Spread;

static Spread measure(const Shade *shades, size_t count)
{
    /* Sums about one of the shades stay small enough for single precision. */
    const Channels origin = shades[0].color;
    Channels sum = {0};
    Channels squares = {0};
    Spread spread = {.least = origin, .most = origin};
    for (size_t i = 0; i < count; i++) {
        const Channels color = shades[i].color;
        const Channels offset = color - origin;
        spread.weight += shades[i].weight;
        sum += offset * shades[i].weight;
        squares += offset * shades[i].weight * offset;
        for (int axis = 0; axis < 4; axis++) {
            spread.least[axis] = min_float(spread.least[axis], color[axis]);
            spread.most[axis] = max_float(spread.most[axis], color[axis]);
        }
    }
    const Channels shift = sum / spread.weight;
    spread.mean = origin + shift;
    spread.variance = squares / spread.weight - shift * shift;
    return spread;
}

static int bin_along(float channel)
{
    return (int)channel / BIN_SIDE;
}

/* The channel that varies most, of those that span two bins. Two shades differ in at least one. */
static int widest_axis(const Spread *spread)
{
    int widest = 0;
    float greatest = -INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        if (bin_along(spread->least[axis]) < bin_along(spread->most[axis]) &&
            spread->variance[axis] > greatest) {
            widest = axis;
            greatest = spread->variance[axis];
        }
    }
    return widest;
}

/* The number in [low, high] that the highest power of two divides. */
static int roundest_between(int low, int high)
{
    while ((high & (high - 1)) >= low) {
        high &= high - 1;
    }
    return high;
}

/* A cut at the mean would move with every frame, and the halo's rings with it. A round number
 * near the mean stays put, even for a palette that starts anew each frame. */
static float place_cut(const Spread *spread, int axis)
{
    const int first = bin_along(spread->least[axis]) + 1;
    const int last = bin_along(spread->most[axis]);
    const float leeway = CUT_LEEWAY * sqrtf(max_float(spread->variance[axis], 0.0f));
    const float middle = spread->mean[axis] + BIN_SIDE / 2.0f;
    const int low = clamp_int(bin_along(middle - leeway), first, last);
    const int high = clamp_int(bin_along(middle + leeway), first, last);
    return (float)(roundest_between(low, high) * BIN_SIDE);
}

static void cut_at(Cluster *cluster, Channels mean, int axis, float plane)
{
    Shade *shades = cluster->shades;
    size_t below = 0;
    for (size_t i = 0; i < cluster->count; i++) {
        const bool is_below = shades[i].color[axis] < plane;
        const Shade shade = shades[i];
        shades[i] = shades[below];
        shades[below] = shade;
        below += is_below;
    }
    float weight = 0.0f;
    Channels pull = {0};
    for (size_t i = 0; i < below; i++) {
        weight += shades[i].weight;
        pull += (shades[i].color - mean) * shades[i].weight;
    }
    /* Ward's criterion, w1 w2 / (w1 + w2) |m1 - m2|^2, from one side's pull on the mean. */
    const float other_weight = max_float(cluster->weight - weight, 1.0f);
    cluster->cut = below;
    cluster->gain = channels_squared_length(pull) * cluster->weight / (weight * other_weight);
}

Cluster cluster_measure(Shade *shades, size_t count)
{
    const Spread spread = measure(shades, count);
    Cluster cluster = {
        .shades = shades,
        .count = count,
        .weight = spread.weight,
        .variance = spread.variance[0] + spread.variance[1] + spread.variance[2],
    };
    if (count > 1) {
        const int axis = widest_axis(&spread);
        cut_at(&cluster, spread.mean, axis, place_cut(&spread, axis));
    }
    return cluster;
}

Channels cluster_color(const Cluster *cluster)
{
    Channels sum = {0};
    float total = 0.0f;
    for (size_t i = 0; i < cluster->count; i++) {
        const float pixels = (float)cluster->shades[i].count.pixels;
        sum += cluster->shades[i].color * (pixels * pixels);
        total += pixels * pixels;
    }
    return sum / total;
}
