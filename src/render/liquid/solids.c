#include "render/liquid/solids.h"

#include <stdlib.h>
#include <string.h>

#include <cglm/struct/vec2.h>

#include "base/portable_math.h"

/* However narrow a crevice, a drop outside it must not fill it. */
#define HIGHEST_GAIN 3.5f

/* Samples this many cells into an obstacle still count, since pixels outside it read them. */
#define SHALLOW_CELLS 1.5f

enum {
    RAYS = 24
};

bool solids_list(Solids *solids, const Liquid *liquid)
{
    solids->edges.count = 0;
    if (!LIST_RESERVE(&solids->edges, liquid->corners.count)) {
        return false;
    }
    for (uint32_t i = 0; i < liquid->obstacles.count; i++) {
        const Obstacle obstacle = liquid->obstacles.items[i];
        const vec2s *corners = liquid->corners.items + obstacle.first;
        const uint32_t edges = obstacle.count - (!obstacle.filled && obstacle.count > 1);
        for (uint32_t edge = 0; edge < edges; edge++) {
            solids->edges.items[solids->edges.count++] =
                (Capsule){corners[edge], corners[(edge + 1) % obstacle.count], obstacle.radius,
                          obstacle.filled ? i + 1 : 0};
        }
    }
    return true;
}

void solids_release(Solids *solids)
{
    free(solids->edges.items);
    free(solids->gain.items);
    free(solids->earlier.items);
    free(solids->level.items);
    free(solids->near.items);
}

static float distance_to(const Capsule *edge, vec2s point)
{
    const vec2s along = glms_vec2_sub(edge->to, edge->from);
    const vec2s arm = glms_vec2_sub(point, edge->from);
    const float share =
        clamp_float(glms_vec2_dot(arm, along) / (glms_vec2_norm2(along) + 1e-12f), 0.0f, 1.0f);
    return glms_vec2_norm(glms_vec2_muladds(along, -share, arm)) - edge->radius;
}

/* How far a ray goes before it meets a capsule that it starts outside, or `most`. */
static float ray_length(const Capsule *edge, vec2s start, vec2s ray, float most)
{
    const vec2s along = glms_vec2_sub(edge->to, edge->from);
    const vec2s ends[] = {glms_vec2_sub(edge->from, start), glms_vec2_sub(edge->to, start)};
    const float side = glms_vec2_cross(ends[0], along);
    const float turn = glms_vec2_cross(ray, along);
    if (side * turn > 0.0f) {
        const float length = (fabsf(side) - edge->radius * glms_vec2_norm(along)) / fabsf(turn);
        const float share =
            glms_vec2_dot(glms_vec2_sub(glms_vec2_scale(ray, length), ends[0]), along);
        if (length >= 0.0f && share >= 0.0f && share <= glms_vec2_norm2(along)) {
            return min_float(length, most);
        }
    }
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        const float ahead = glms_vec2_dot(ends[i], ray);
        const float square = edge->radius * edge->radius - glms_vec2_norm2(ends[i]) + ahead * ahead;
        most = ahead > 0.0f && square > 0.0f ? min_float(most, ahead - sqrtf(square)) : most;
    }
    return most;
}

/* The share of a drop's splat that lies within this share of its reach. */
static float share_within(float distance)
{
    const float rest = 1.0f - distance * distance;
    return 1.0f - rest * rest * rest * rest;
}

/* The tank's own walls are mirrors, and are made up for already. */
static float open_gain(const Solids *solids, const vec2s rays[RAYS], vec2s point)
{
    const vec2s half = solids->half_size;
    float whole = 1e-6f;
    float open = 1e-6f;
    for (size_t i = 0; i < RAYS; i++) {
        const vec2s ray = rays[i];
        const float to_tank = min_float((copysignf(half.x, ray.x) - point.x) / ray.x,
                                        (copysignf(half.y, ray.y) - point.y) / ray.y);
        float length = clamp_float(to_tank, 0.0f, solids->reach);
        whole += share_within(length / solids->reach);
        for (size_t edge = 0; edge < solids->near.count; edge++) {
            length = ray_length(&solids->near.items[edge], point, ray, length);
        }
        open += share_within(length / solids->reach);
    }
    return min_float(whole / open, HIGHEST_GAIN);
}

static float gain_at(Solids *solids, const vec2s rays[RAYS], vec2s point)
{
    const float shallow = SHALLOW_CELLS * solids->lattice.cell;
    float nearest = solids->reach;
    float depth = -1.0f; /* In the obstacle that it is deepest in. */
    float to_rim = solids->reach;
    bool inside = false;
    solids->near.count = 0;
    for (size_t i = 0; i < solids->level.count; i++) {
        const Capsule *edge = &solids->level.items[i];
        const float margin = edge->radius + solids->reach;
        if (point.x > min_float(edge->from.x, edge->to.x) - margin &&
            point.x < max_float(edge->from.x, edge->to.x) + margin) {
            const float distance = distance_to(edge, point);
            solids->near.items[solids->near.count] = *edge;
            solids->near.count += distance < solids->reach;
            nearest = min_float(nearest, distance);
            to_rim = min_float(to_rim, distance + 2.0f * edge->radius);
        }
        if (edge->polygon && (edge->from.y > point.y) != (edge->to.y > point.y)) {
            const float side = glms_vec2_cross(glms_vec2_sub(edge->to, edge->from),
                                               glms_vec2_sub(point, edge->from));
            inside ^= (side > 0.0f) == (edge->to.y > point.y);
        }
        if (i + 1 == solids->level.count || edge[1].polygon != edge->polygon) {
            depth = inside ? max_float(depth, to_rim) : depth;
            to_rim = solids->reach;
            inside = false;
        }
    }
    depth = max_float(depth, -nearest);
    if (depth >= 0.0f) {
        /* Half is hidden at the surface, and more below it. */
        return depth < shallow ? min_float(2.0f + 8.0f * depth / solids->reach, HIGHEST_GAIN)
                               : 0.0f;
    }
    return solids->near.count > 0 ? open_gain(solids, rays, point) : 1.0f;
}

static void weigh_row(Solids *solids, const vec2s rays[RAYS], int row)
{
    const Lattice lattice = solids->lattice;
    const vec2s half = solids->half_size;
    const float y = max_float(half.y - (float)row * lattice.cell, -half.y);
    solids->level.count = 0;
    for (size_t i = 0; i < solids->edges.count; i++) {
        const Capsule edge = solids->edges.items[i];
        const float margin = edge.radius + solids->reach;
        solids->level.items[solids->level.count] = edge;
        solids->level.count += y > min_float(edge.from.y, edge.to.y) - margin &&
                               y < max_float(edge.from.y, edge.to.y) + margin;
    }
    for (int column = 0; column < lattice.stride; column++) {
        const vec2s point = {{min_float((float)column * lattice.cell - half.x, half.x), y}};
        solids->gain.items[row * lattice.stride + column] = gain_at(solids, rays, point);
    }
}

static bool is_up_to_date(const Solids *solids, Lattice lattice, vec2s half_size, float reach)
{
    bool same = solids->earlier.count == solids->edges.count && solids->reach == reach &&
                solids->lattice.cell == lattice.cell && glms_vec2_eqv(solids->half_size, half_size);
    for (size_t i = 0; same && i < solids->edges.count; i++) {
        const Capsule *now = &solids->edges.items[i];
        const Capsule *then = &solids->earlier.items[i];
        same = glms_vec2_eqv(now->from, then->from) && glms_vec2_eqv(now->to, then->to) &&
               now->radius == then->radius && now->polygon == then->polygon;
    }
    return same;
}

bool solids_weigh(Solids *solids, Lattice lattice, vec2s half_size, float reach)
{
    const size_t count = solids->edges.count;
    if (count == 0 || is_up_to_date(solids, lattice, half_size, reach)) {
        return true;
    }
    if (!LIST_RESERVE(&solids->gain, lattice_samples(lattice)) ||
        !LIST_RESERVE(&solids->level, count) || !LIST_RESERVE(&solids->near, count) ||
        !LIST_RESIZE(&solids->earlier, count)) {
        return false;
    }
    memcpy(solids->earlier.items, solids->edges.items, count * sizeof(Capsule));
    solids->lattice = lattice;
    solids->half_size = half_size;
    solids->reach = reach;
    vec2s rays[RAYS];
    for (size_t i = 0; i < RAYS; i++) {
        const double angle = 2.0 * PI * ((double)i + 0.5) / RAYS;
        rays[i] = (vec2s){{(float)portable_cos(angle), (float)portable_sin(angle)}};
    }
    for (int row = 0; row < lattice.rows; row++) {
        weigh_row(solids, rays, row);
    }
    return true;
}
