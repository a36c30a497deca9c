#include "models/gravity/merge.h"

#include <stdlib.h>

#include "base/portable_math.h"
#include "base/scalar.h"

static double inertia_of(const Bodies *bodies, size_t body)
{
    return bodies->fixed[body] ? INFINITY : bodies->mass[body];
}

/* For each body, a sphere that holds its whole path, in the frame of the mean velocity. */
static Bodies bound_paths(Merger *merger, const Bodies *bodies, double span)
{
    double *columns = merger->scratch.items;
    const size_t count = bodies->count;
    const Bodies bounds = {.count = count,
                           .position = {columns, columns + count, columns + 2 * count},
                           .radius = columns + 3 * count};
    Vector mean = {0};
    for (size_t i = 0; i < count; i++) {
        mean = vector_along(mean, vector_at(bodies->velocity, i), 1.0 / (double)count);
    }
    for (size_t i = 0; i < count; i++) {
        const Vector half =
            vector_scale(vector_subtract(vector_at(bodies->velocity, i), mean), 0.5 * span);
        vector_set_at(bounds.position, i, vector_subtract(vector_at(bodies->position, i), half));
        bounds.radius[i] = bodies->radius[i] + vector_length(half);
    }
    return bounds;
}

/* When the two first touched, as a share of the span, or infinity if they did not. */
static double contact_time(const Bodies *bodies, BodyPair pair, double span)
{
    const double radii = bodies->radius[pair.first] + bodies->radius[pair.second];
    const Vector path = vector_scale(vector_subtract(vector_at(bodies->velocity, pair.first),
                                                     vector_at(bodies->velocity, pair.second)),
                                     span);
    const Vector start = vector_subtract(vector_subtract(vector_at(bodies->position, pair.first),
                                                         vector_at(bodies->position, pair.second)),
                                         path);
    if (vector_length(start) < radii) {
        return 0.0;
    }
    const double square = vector_dot(path, path);
    const double nearest = -vector_dot(start, path) / square;
    const Vector miss = vector_along(start, path, nearest);
    const double depth = radii * radii - vector_dot(miss, miss);
    if (!(nearest > 0.0 && depth > 0.0)) {
        return INFINITY;
    }
    const double time = nearest - sqrt(depth / square);
    return time <= 1.0 ? time : INFINITY;
}

/* `stops` has room for each body: the time at which its path ends. */
static void keep_contacts(BodyPairList *pairs, const Bodies *bodies, double span, double *stops)
{
    for (size_t i = 0; i < bodies->count; i++) {
        stops[i] = 1.0;
    }
    for (size_t p = 0; p < pairs->count; p++) {
        const uint32_t ends[] = {pairs->items[p].first, pairs->items[p].second};
        const double time = contact_time(bodies, pairs->items[p], span);
        for (int end = 0; end < 2; end++) {
            if (!bodies->fixed[ends[end]] &&
                inertia_of(bodies, ends[1 - end]) >= bodies->mass[ends[end]]) {
                stops[ends[end]] = min_double(stops[ends[end]], time);
            }
        }
    }
    size_t kept = 0;
    for (size_t p = 0; p < pairs->count; p++) {
        const BodyPair pair = pairs->items[p];
        if (!(bodies->fixed[pair.first] && bodies->fixed[pair.second]) &&
            contact_time(bodies, pair, span) <= min_double(stops[pair.first], stops[pair.second])) {
            pairs->items[kept++] = pair;
        }
    }
    pairs->count = kept;
}

bool merge_find(Merger *merger, const Bodies *bodies, double span, size_t dimensions,
                Compute compute, Error *error)
{
    if (!LIST_RESERVE(&merger->scratch, 4 * bodies->count + 1)) {
        return error_no_memory(error);
    }
    const Bodies bounds = bound_paths(merger, bodies, span);
    if (!overlaps_find(&merger->overlaps, &bounds, dimensions, compute, error)) {
        return false;
    }
    keep_contacts(&merger->overlaps.pairs, bodies, span, merger->scratch.items);
    return true;
}

static uint32_t survivor_of(uint32_t *groups, uint32_t body)
{
    while (groups[body] != body) {
        body = groups[body] = groups[groups[body]];
    }
    return body;
}

/* Pairs of massive bodies go first, so that a massless body can be refused as a bridge. */
static void join_groups(uint32_t *groups, const Bodies *bodies, const BodyPairList *pairs,
                        bool massive)
{
    for (const BodyPair *pair = pairs->items; pair < pairs->items + pairs->count; pair++) {
        if ((inertia_of(bodies, pair->first) > 0.0 && inertia_of(bodies, pair->second) > 0.0) !=
            massive) {
            continue;
        }
        const uint32_t a = survivor_of(groups, pair->first);
        const uint32_t b = survivor_of(groups, pair->second);
        const double lesser = min_double(inertia_of(bodies, a), inertia_of(bodies, b));
        if (massive ? isfinite(lesser) : lesser == 0.0) {
            const bool a_survives = inertia_of(bodies, a) == inertia_of(bodies, b)
                                        ? a < b
                                        : inertia_of(bodies, a) > lesser;
            groups[a_survives ? b : a] = a_survives ? a : b;
        }
    }
}

static double radius_of_both(double a, double b)
{
    const double larger = max_double(a, b);
    const double ratio = larger > 0.0 ? min_double(a, b) / larger : 0.0;
    const double volume = 1.0 + ratio * ratio * ratio;
    const double root = portable_pow(volume, 1.0 / 3.0);
    return larger * (root + (volume / (root * root) - root) / 3.0); /* A Newton step polishes it. */
}

/* The survivor already stands for `held` bodies, which weigh alike if none has mass. */
static void absorb(Bodies *bodies, size_t survivor, size_t body, uint32_t held)
{
    const double mass = bodies->mass[survivor] + bodies->mass[body];
    const double share = mass > 0.0 ? bodies->mass[body] / mass : 1.0 / (held + 1.0);
    double *const *const motion[] = {bodies->position, bodies->velocity};
    for (size_t i = 0; !bodies->fixed[survivor] && i < COUNT_OF(motion); i++) {
        vector_add_at(motion[i], survivor,
                      vector_subtract(vector_at(motion[i], body), vector_at(motion[i], survivor)),
                      share);
    }
    /* Dust must not change a massive body's path, as it would by making it a larger target. */
    if (bodies->mass[body] > 0.0 || mass == 0.0) {
        bodies->radius[survivor] = radius_of_both(bodies->radius[survivor], bodies->radius[body]);
    }
    bodies->mass[survivor] = mass;
}

bool merge_bodies(Merger *merger, Bodies *bodies, const BodyPairList *pairs, Error *error)
{
    if (pairs->count == 0) {
        return true;
    }
    IndexList *absorbers = &merger->absorbers;
    if (!LIST_RESERVE(&merger->groups, bodies->count) ||
        !LIST_RESERVE(&merger->sizes, bodies->count) || !LIST_RESERVE(absorbers, bodies->next_id)) {
        return error_no_memory(error);
    }
    for (; absorbers->count < bodies->next_id; absorbers->count++) {
        absorbers->items[absorbers->count] = (uint32_t)absorbers->count;
    }
    uint32_t *groups = merger->groups.items;
    for (uint32_t i = 0; i < bodies->count; i++) {
        groups[i] = i;
        merger->sizes.items[i] = 1;
    }
    join_groups(groups, bodies, pairs, true);
    join_groups(groups, bodies, pairs, false);
    for (uint32_t i = 0; i < bodies->count; i++) {
        const uint32_t survivor = survivor_of(groups, i);
        if (survivor != i) {
            absorb(bodies, survivor, i, merger->sizes.items[survivor]++);
            absorbers->items[bodies->id[i]] = bodies->id[survivor];
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < bodies->count; i++) {
        if (groups[i] == i) {
            bodies_move(bodies, kept++, i);
        }
    }
    bodies->count = kept;
    return true;
}

void merge_release(Merger *merger)
{
    overlaps_release(&merger->overlaps);
    free(merger->absorbers.items);
    free(merger->scratch.items);
    free(merger->groups.items);
    free(merger->sizes.items);
    *merger = (Merger){0};
}
