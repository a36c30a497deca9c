#include "app/script/keyframes.h"

#include <math.h>
#include <string.h>

#include "base/portable_math.h"

bool key_eases(const Key *key)
{
    return key->type == KEY_REAL && (key_is_in(key, "camera") || key_is_in(key, "select"));
}

/* One part of a track's values. */
typedef struct Curve {
    const Track *track;
    size_t part;
    double automatic;
    bool logarithmic; /* A zoom looks steady when it grows by equal factors. */
} Curve;

static double height(const Curve *curve, size_t index)
{
    const double stated = curve->track->keyframes.items[index].value[curve->part];
    const double value = isnan(stated) ? curve->automatic : stated;
    return curve->logarithmic ? portable_log(value) : value;
}

/* From a keyframe to the next. */
static double secant(const Curve *curve, size_t index)
{
    const Keyframe *from = &curve->track->keyframes.items[index];
    const double span = from[1].seconds - from[0].seconds;
    return span > 1e-9 ? (height(curve, index + 1) - height(curve, index)) / span : 0.0;
}

static double slope(const Curve *curve, size_t index)
{
    if (index == 0 || index + 1 == curve->track->keyframes.count) {
        return 0.0;
    }
    const double before = secant(curve, index - 1);
    const double after = secant(curve, index);
    return before * after > 0.0 ? 2.0 * before * after / (before + after) : 0.0;
}

static double curve_at(const Curve *curve, size_t index, double seconds)
{
    const Keyframe *from = &curve->track->keyframes.items[index];
    const double span = from[1].seconds - from[0].seconds;
    const double t = (seconds - from->seconds) / span;
    const double rise = height(curve, index + 1) - height(curve, index);
    const double bend = slope(curve, index) * (1.0 - t) - slope(curve, index + 1) * t;
    const double value =
        height(curve, index) + rise * t * t * (3.0 - 2.0 * t) + span * t * (1.0 - t) * bend;
    return curve->logarithmic ? portable_exp(value) : value;
}

Keyframe track_at(const Track *track, double seconds, const double *automatic)
{
    const Keyframe *keyframes = track->keyframes.items;
    size_t index = 0; /* The last that is due. */
    for (size_t end = track->keyframes.count; end - index > 1;) {
        const size_t middle = index + (end - index) / 2;
        *(keyframes[middle].seconds <= seconds ? &index : &end) = middle;
    }
    Keyframe result = keyframes[index];
    if (index + 1 == track->keyframes.count || seconds <= result.seconds) {
        return result;
    }
    for (size_t part = 0; part < key_parts(track->key); part++) {
        const double next = keyframes[index + 1].value[part];
        const Curve curve = {track, part, automatic[part],
                             strcmp(track->key->name, "camera.zoom") == 0};
        if (next != result.value[part] && !(isnan(next) && isnan(result.value[part]))) {
            result.value[part] = curve_at(&curve, index, seconds);
        }
    }
    return result;
}
