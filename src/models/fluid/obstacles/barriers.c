#include "models/fluid/obstacles/barriers.h"

#include <stdlib.h>

/* What is nearer to a barrier than its gap moves out by this much in a step. That outruns rounding,
 * and gives it no speed to speak of. */
#define CREEP 0.002f

/* A sweep is cut to this length, which only a crushed particle reaches. */
#define LONGEST_SWEEP 0.6f

enum {
    MAX_PLANES = 96,
    PROJECTION_ROUNDS = 3,
};

bool barriers_add(Barriers *barriers, vec2s from, vec2s to, float radius)
{
    const vec2s along = glms_vec2_sub(to, from);
    const float square = glms_vec2_norm2(along);
    barriers->indexed_size = (vec2s){0};
    return LIST_APPEND(&barriers->all,
                       (Barrier){from, along, square > 1e-12f ? 1.0f / square : 0.0f, radius});
}

void barriers_clear(Barriers *barriers)
{
    barriers->all.count = 0;
    barriers->indexed_size = (vec2s){0};
}

void barriers_release(Barriers *barriers)
{
    free(barriers->all.items);
    free(barriers->spans.items);
    free(barriers->strip_starts.items);
}

/* Adds the barrier's span in a strip, if it has one. */
static bool add_span(Barriers *barriers, const Strips *strips, uint32_t column, uint32_t index)
{
    const Barrier *barrier = &barriers->all.items[index];
    const float reach = barrier->radius + 1.0f + 1.05f * STALE_DISTANCE;
    const float left = strips_left(strips, column) - reach - barrier->from.x;
    const float right = strips_left(strips, column + 1) + reach - barrier->from.x;
    const float run = barrier->along.x;
    if (max_float(run, 0.0f) < left || min_float(run, 0.0f) > right) {
        return true;
    }
    const bool upright = fabsf(run) < 1e-6f;
    const float enters = barrier->along.y * (upright ? 0.0f : clamp_float(left / run, 0.0f, 1.0f));
    const float leaves = barrier->along.y * (upright ? 1.0f : clamp_float(right / run, 0.0f, 1.0f));
    const uint32_t base = column * strips->cells_per_strip;
    const BarrierSpan span = {
        base + strips_row(strips, barrier->from.y + min_float(enters, leaves) - reach),
        base + strips_row(strips, barrier->from.y + max_float(enters, leaves) + reach), index};
    return LIST_APPEND(&barriers->spans, span);
}

bool barriers_index(Barriers *barriers, const Strips *strips)
{
    if (barriers->all.count == 0 || glms_vec2_eqv(barriers->indexed_size, strips->half_size)) {
        return true;
    }
    if (!LIST_RESIZE(&barriers->strip_starts, (size_t)strips->strip_count + 1)) {
        return false;
    }
    barriers->spans.count = 0;
    for (uint32_t column = 0; column < strips->strip_count; column++) {
        barriers->strip_starts.items[column] = (uint32_t)barriers->spans.count;
        for (uint32_t i = 0; i < barriers->all.count; i++) {
            if (!add_span(barriers, strips, column, i)) {
                return false;
            }
        }
    }
    barriers->strip_starts.items[strips->strip_count] = (uint32_t)barriers->spans.count;
    barriers->indexed_size = strips->half_size;
    return true;
}

void barriers_assign(const Barriers *barriers, Strips *strips)
{
    for (size_t i = 0; barriers->all.count > 0 && i < strips->groups.count; i++) {
        LaneGroup *group = &strips->groups.items[i];
        const uint32_t *starts = barriers->strip_starts.items;
        CellRun run = {starts[group->first_cell / strips->cells_per_strip],
                       starts[group->last_cell / strips->cells_per_strip + 1]};
        while (run.begin < run.end && !span_meets(barriers->spans.items[run.begin], group)) {
            run.begin++;
        }
        while (run.begin < run.end && !span_meets(barriers->spans.items[run.end - 1], group)) {
            run.end--;
        }
        group->spans = run;
    }
}

/* Walks the barriers within a kernel of a box. Some come more than once, and some are farther. */
typedef struct Search {
    const Barriers *barriers;
    uint32_t cells_per_strip;
    uint32_t column, last_column;
    uint32_t low_row, high_row;
    uint32_t span;
} Search;

static Search search_begin(const Barriers *barriers, const Strips *strips, vec2s low, vec2s high)
{
    if (barriers->all.count == 0) {
        return (Search){.column = 1};
    }
    const uint32_t column = strips_column(strips, low.x);
    return (Search){barriers,
                    strips->cells_per_strip,
                    column,
                    strips_column(strips, high.x),
                    strips_row(strips, low.y),
                    strips_row(strips, high.y),
                    barriers->strip_starts.items[column]};
}

static const Barrier *search_next(Search *search)
{
    for (; search->column <= search->last_column; search->column++) {
        const Barriers *barriers = search->barriers;
        const uint32_t base = search->column * search->cells_per_strip;
        while (search->span < barriers->strip_starts.items[search->column + 1]) {
            const BarrierSpan span = barriers->spans.items[search->span++];
            if (span.first_cell <= base + search->high_row &&
                span.last_cell >= base + search->low_row) {
                return &barriers->all.items[span.barrier];
            }
        }
    }
    return NULL;
}

/* From the nearest place on the core to the point. */
static vec2s offset_from(const Barrier *barrier, vec2s point)
{
    const vec2s arm = glms_vec2_sub(point, barrier->from);
    const float share =
        clamp_float(glms_vec2_dot(arm, barrier->along) * barrier->inverse_square, 0.0f, 1.0f);
    return glms_vec2_muladds(barrier->along, -share, arm);
}

float barriers_clearance(const Barriers *barriers, const Strips *strips, vec2s point, float most)
{
    const float beyond = max_float(most - 1.0f, 0.0f);
    Search search = search_begin(barriers, strips, glms_vec2_subs(point, beyond),
                                 glms_vec2_adds(point, beyond));
    for (const Barrier *barrier; (barrier = search_next(&search));) {
        most = min_float(most, glms_vec2_norm(offset_from(barrier, point)) - barrier->radius);
    }
    return most;
}

/* The shortest way from a barrier's core to a segment that does not cross it. */
typedef struct Approach {
    vec2s foot; /* On the core. */
    vec2s offset;
} Approach;

static Approach approach_of(const Barrier *barrier, vec2s from, vec2s to)
{
    const vec2s along = glms_vec2_sub(to, from);
    const Barrier segment = {from, along, 1.0f / (glms_vec2_norm2(along) + 1e-12f), 0.0f};
    const vec2s ends[] = {from, to, barrier->from, glms_vec2_add(barrier->from, barrier->along)};
    Approach nearest = {.offset = {{1e9f, 0.0f}}};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        const vec2s offset = offset_from(i < 2 ? barrier : &segment, ends[i]);
        if (glms_vec2_norm2(offset) < glms_vec2_norm2(nearest.offset)) {
            nearest = i < 2 ? (Approach){glms_vec2_sub(ends[i], offset), offset}
                            : (Approach){ends[i], glms_vec2_negate(offset)};
        }
    }
    return nearest;
}

static bool crosses_core(const Barrier *barrier, vec2s from, vec2s to)
{
    const vec2s along = glms_vec2_sub(to, from);
    const vec2s arm = glms_vec2_sub(barrier->from, from);
    const float turn = glms_vec2_cross(along, barrier->along);
    const float start_side = glms_vec2_cross(arm, barrier->along);
    const float core_side = glms_vec2_cross(arm, along);
    return start_side * (start_side - turn) < 0.0f && core_side * (core_side - turn) <= 0.0f;
}

bool barriers_block(const Barriers *barriers, const Strips *strips, vec2s from, vec2s to)
{
    Search search =
        search_begin(barriers, strips, glms_vec2_minv(from, to), glms_vec2_maxv(from, to));
    for (const Barrier *barrier; (barrier = search_next(&search));) {
        const float nearest = glms_vec2_norm(approach_of(barrier, from, to).offset);
        if (crosses_core(barrier, from, to) ||
            nearest <
                min_float(barrier->radius, 0.5f * glms_vec2_norm(offset_from(barrier, from)))) {
            return true;
        }
    }
    return false;
}

/* A barrier is convex, so the line that parts it from a particle, or from a link, stays between
 * them for as long as the particle, or both ends of the link, keep to their side of it. */
typedef struct Plane {
    vec2s normal;
    float height; /* Of the particle over the barrier's surface, before it moves. */
} Plane;

typedef struct Planes {
    Plane items[MAX_PLANES];
    size_t count; /* It may be more than there is room for. */
} Planes;

static void add_plane(Planes *planes, const Sweep *sweep, const Barrier *barrier, Approach approach,
                      float reach)
{
    const float distance = glms_vec2_norm(approach.offset);
    const vec2s normal = glms_vec2_divs(approach.offset, distance + 1e-12f);
    const float height =
        glms_vec2_dot(glms_vec2_sub(sweep->from, approach.foot), normal) - barrier->radius;
    if (distance - barrier->radius < 1.0f && height < reach && planes->count++ < MAX_PLANES) {
        planes->items[planes->count - 1] = (Plane){normal, height};
    }
}

static void find_planes(Search search, const Sweep *sweep, float reach, Planes *planes)
{
    planes->count = 0;
    for (const Barrier *barrier; (barrier = search_next(&search));) {
        for (size_t i = 0; i < sweep->link_count; i++) {
            add_plane(planes, sweep, barrier, approach_of(barrier, sweep->from, sweep->links[i]),
                      reach);
        }
        if (sweep->link_count == 0) {
            const vec2s offset = offset_from(barrier, sweep->from);
            add_plane(planes, sweep, barrier,
                      (Approach){glms_vec2_sub(sweep->from, offset), offset}, reach);
        }
    }
}

/* How far a move falls short of keeping `gap` from a plane, or of creeping out towards that. */
static float shortfall(Plane plane, vec2s move, float gap, float creep)
{
    return min_float(gap - plane.height, creep) - glms_vec2_dot(move, plane.normal);
}

vec2s barriers_sweep(const Barriers *barriers, const Strips *strips, const Sweep *sweep)
{
    const vec2s from = sweep->from;
    vec2s move = glms_vec2_sub(sweep->to, from);
    const float length = glms_vec2_norm(move);
    move = length > LONGEST_SWEEP ? glms_vec2_scale(move, LONGEST_SWEEP / length) : move;
    vec2s low = from;
    vec2s high = from;
    for (size_t i = 0; i < sweep->link_count; i++) {
        low = glms_vec2_minv(low, sweep->links[i]);
        high = glms_vec2_maxv(high, sweep->links[i]);
    }
    Planes planes;
    find_planes(search_begin(barriers, strips, low, high), sweep,
                min_float(length, LONGEST_SWEEP) + sweep->gap, &planes);
    if (planes.count > MAX_PLANES) {
        return from;
    }
    const vec2s least = glms_vec2_sub(glms_vec2_negate(sweep->limit), from);
    const vec2s most = glms_vec2_sub(sweep->limit, from);
    for (size_t round = 0; round < PROJECTION_ROUNDS; round++) {
        for (size_t i = 0; i < planes.count; i++) {
            const float lack = shortfall(planes.items[i], move, sweep->gap, CREEP);
            move = glms_vec2_muladds(planes.items[i].normal, max_float(lack, 0.0f), move);
        }
        move = glms_vec2_minv(glms_vec2_maxv(move, least), most);
        bool clear = true;
        for (size_t i = 0; i < planes.count; i++) {
            clear &= shortfall(planes.items[i], move, 0.5f * sweep->gap, 0.25f * CREEP) <= 0.0f;
        }
        if (clear) {
            return glms_vec2_add(from, move);
        }
    }
    return from; /* It is wedged. */
}
