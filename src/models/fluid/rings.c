#include "models/fluid/rings.h"

#include <stdlib.h>

#include "base/portable_math.h"

/* Keeps a ring that has been crushed to a point from dividing by zero. */
#define TINY 1e-9f

bool rings_add(Rings *rings, Blob blob)
{
    blob.first = (uint32_t)rings_particle_count(rings);
    const size_t total = (size_t)blob.first + blob.count;
    if (!LIST_RESIZE(&rings->circle, total) || !LIST_RESIZE(&rings->slots, total) ||
        !LIST_RESIZE(&rings->leeway, total)) {
        return false;
    }
    for (size_t i = 0; i < blob.count; i++) {
        const double angle = 2.0 * PI * (double)i / (double)blob.count;
        rings->circle.items[blob.first + i] =
            (vec2s){{(float)portable_cos(angle), (float)portable_sin(angle)}};
    }
    rings->blobs[rings->count++] = blob;
    return true;
}

void rings_release(Rings *rings)
{
    free(rings->circle.items);
    free(rings->slots.items);
    free(rings->leeway.items);
}

float ring_rest_area(RingView ring, float radius)
{
    return 0.5f * (float)ring.count * ring.circle[1].y * radius * radius;
}

/* By the number of edges that a line to the right crosses. */
bool ring_encloses(RingView ring, const Particles *particles, vec2s point)
{
    vec2s from = glms_vec2_sub(particles_position(particles, ring.slots[ring.count - 1]), point);
    bool inside = false;
    for (size_t i = 0; i < ring.count; i++) {
        const vec2s to = glms_vec2_sub(particles_position(particles, ring.slots[i]), point);
        if ((from.y > 0.0f) != (to.y > 0.0f)) {
            inside ^= (glms_vec2_cross(from, to) > 0.0f) == (to.y > 0.0f);
        }
        from = to;
    }
    return inside;
}

static vec2s quarter_turn(vec2s arm)
{
    return (vec2s){{-arm.y, arm.x}};
}

RingState rings_measure(const Rings *rings, size_t blob, const Particles *particles)
{
    const RingView ring = rings_get(rings, blob);
    const size_t count = ring.count;
    const uint32_t *slots = ring.slots;
    /* Sums are taken about a particle of the ring, to keep a float's digits for its shape. */
    const vec2s origin = particles_position(particles, slots[count - 1]);
    RingState state = {0};
    vec2s before = {0};
    float momentum = 0.0f;
    float inertia = 0.0f;
    for (size_t i = 0; i < count; i++) {
        const vec2s arm = glms_vec2_sub(particles_position(particles, slots[i]), origin);
        const vec2s velocity = particles_velocity(particles, slots[i]);
        state.center = glms_vec2_add(state.center, arm);
        state.velocity = glms_vec2_add(state.velocity, velocity);
        state.facing.x += glms_vec2_dot(ring.circle[i], arm);
        state.facing.y += glms_vec2_cross(ring.circle[i], arm);
        state.area += 0.5f * glms_vec2_cross(before, arm);
        momentum += glms_vec2_cross(arm, velocity);
        inertia += glms_vec2_norm2(arm);
        before = arm;
    }
    const vec2s center = glms_vec2_divs(state.center, (float)count);
    state.spin = (momentum - glms_vec2_cross(center, state.velocity)) /
                 max_float(inertia - glms_vec2_dot(center, state.center), TINY);
    state.center = glms_vec2_add(origin, center);
    state.velocity = glms_vec2_divs(state.velocity, (float)count);
    state.facing = glms_vec2_divs(state.facing, glms_vec2_norm(state.facing) + TINY);
    return state;
}

/* What an edge adds to the particle at its start; the one at its end gets the opposite. */
static vec2s edge_pull(vec2s edge, float rest_length)
{
    return glms_vec2_scale(edge, 0.5f * EDGE_STIFFNESS *
                                     (1.0f - rest_length / (glms_vec2_norm(edge) + TINY)));
}

/* The multiplier of the area constraint, whose gradient at a particle is half the chord between
 * its neighbours, turned outwards. */
static float area_pressure(const Rings *rings, size_t blob, const Particles *particles, float area)
{
    const RingView ring = rings_get(rings, blob);
    const size_t count = ring.count;
    const uint32_t *slots = ring.slots;
    vec2s before = particles_position(particles, slots[count - 2]);
    vec2s here = particles_position(particles, slots[count - 1]);
    float give = TINY;
    for (size_t i = 0; i < count; i++) {
        const vec2s after = particles_position(particles, slots[i]);
        give += 0.25f * glms_vec2_distance2(before, after);
        before = here;
        here = after;
    }
    return AREA_STIFFNESS * (ring_rest_area(ring, rings->blobs[blob].radius) - area) / give;
}

/* What draws a particle towards its place in a rigid circle, and towards that place's velocity. */
static vec2s steadying(const StepRules *rules, const RingState *state, vec2s rest_arm,
                       vec2s position, vec2s velocity)
{
    const vec2s arm = glms_vec2_sub(position, state->center);
    const vec2s goal = glms_vec2_muladds(quarter_turn(rest_arm), state->facing.y,
                                         glms_vec2_scale(rest_arm, state->facing.x));
    const vec2s rigid = glms_vec2_muladds(quarter_turn(arm), state->spin, state->velocity);
    return glms_vec2_muladds(glms_vec2_sub(goal, arm), rules->shape_memory,
                             glms_vec2_scale(glms_vec2_sub(rigid, velocity), rules->ring_damping));
}

void rings_correct(const Rings *rings, size_t blob, const StepRules *rules,
                   const Particles *particles, float *shift_x, float *shift_y)
{
    const RingView ring = rings_get(rings, blob);
    const size_t count = ring.count;
    const vec2s *circle = ring.circle;
    const uint32_t *slots = ring.slots;
    const Blob body = rings->blobs[blob];
    const RingState state = rings_measure(rings, blob, particles);
    const float pressure = area_pressure(rings, blob, particles, state.area);
    const float rest_length = EDGE_SLACK * body.radius * glms_vec2_distance(circle[0], circle[1]);

    vec2s before = particles_position(particles, slots[count - 1]);
    vec2s here = particles_position(particles, slots[0]);
    vec2s behind = edge_pull(glms_vec2_sub(here, before), rest_length);
    for (size_t i = 0; i < count; i++) {
        const vec2s after = particles_position(particles, slots[i + 1 < count ? i + 1 : 0]);
        const vec2s ahead = edge_pull(glms_vec2_sub(after, here), rest_length);
        vec2s shift = steadying(rules, &state, glms_vec2_scale(circle[i], body.radius), here,
                                particles_velocity(particles, slots[i]));
        shift = glms_vec2_add(shift, glms_vec2_add(glms_vec2_sub(ahead, behind), body.thrust));
        shift =
            glms_vec2_muladds(quarter_turn(glms_vec2_sub(before, after)), 0.5f * pressure, shift);
        shift = glms_vec2_muladds(body.pull,
                                  1.0f + glms_vec2_dot(circle[i], circle[body.pulled_at]), shift);
        shift_x[slots[i]] = shift.x;
        shift_y[slots[i]] = shift.y;
        before = here;
        here = after;
        behind = ahead;
    }
}
