#include "models/fluid/tangles.h"

/* Stray water is let back among the rest only this far outside the ring: any nearer, and its
 * new neighbours would push it straight in again. */
#define CLEARANCE (0.75f * REST_SPACING)

typedef struct Inspection {
    Solver *solver;
    const RingState *states;
    TangleRules rules;
    size_t blob;
    float inner, outer; /* The ring lies between these distances from its centre. */
    uint32_t intruders; /* The collision categories of the rings found inside it. */
} Inspection;

static void find_bounds(Inspection *inspection)
{
    const Solver *solver = inspection->solver;
    const RingView ring = rings_get(&solver->rings, inspection->blob);
    const vec2s center = inspection->states[inspection->blob].center;
    float least = INFINITY;
    float most = 0.0f;
    for (size_t i = 0; i < ring.count; i++) {
        const float square =
            glms_vec2_distance2(particles_position(&solver->particles, ring.slots[i]), center);
        least = min_float(least, square);
        most = max_float(most, square);
    }
    inspection->inner = sqrtf(least) - 0.5f * REST_SPACING;
    inspection->outer = sqrtf(most);
}

/* The way out from a body's centre, for something at `arm` from it. */
static vec2s way_out(vec2s arm)
{
    const float length = glms_vec2_norm(arm);
    return length > 0.0f ? glms_vec2_divs(arm, length) : (vec2s){{1.0f, 0.0f}};
}

static void evict(const Inspection *inspection, size_t slot, vec2s outward)
{
    const Particles *particles = &inspection->solver->particles;
    const vec2s relative = glms_vec2_sub(particles_velocity(particles, slot),
                                         inspection->states[inspection->blob].velocity);
    const float lack =
        max_float(inspection->rules.eviction - glms_vec2_dot(relative, outward), 0.0f);
    particles->vx[slot] += lack * outward.x;
    particles->vy[slot] += lack * outward.y;
    particles->ignores[slot] |= CATEGORY_WATER;
}

static void inspect_particle(Inspection *inspection, size_t slot)
{
    const Particles *particles = &inspection->solver->particles;
    const vec2s center = inspection->states[inspection->blob].center;
    const uint32_t category = particles->category[slot];
    const vec2s arm = glms_vec2_sub(particles_position(particles, slot), center);
    const float margin = category == CATEGORY_STRAY ? CLEARANCE : 0.0f;
    const float distance = glms_vec2_norm(arm) - margin;
    if (distance > inspection->outer || category == category_of_blob(inspection->blob)) {
        return;
    }
    const vec2s outward = way_out(arm);
    if (distance > inspection->inner &&
        !ring_encloses(rings_get(&inspection->solver->rings, inspection->blob), particles,
                       glms_vec2_muladds(outward, distance, center))) {
        return;
    }
    if (category_is_ring(category)) {
        inspection->intruders |= category;
    } else {
        evict(inspection, slot, outward);
    }
    particles->ignores[slot] |= category_of_blob(inspection->blob);
}

static void inspect_blob(Inspection *inspection)
{
    find_bounds(inspection);
    const Strips *strips = &inspection->solver->strips;
    const vec2s center = inspection->states[inspection->blob].center;
    const float reach = inspection->outer + CLEARANCE + STALE_DISTANCE;
    const uint32_t last = strips_column(strips, center.x + reach);
    for (uint32_t column = strips_column(strips, center.x - reach); column <= last; column++) {
        const CellRun run = strips_run(strips, column, center.y - reach, center.y + reach);
        for (size_t slot = run.begin; slot < run.end; slot++) {
            inspect_particle(inspection, slot);
        }
    }
}

static void repel_intruders(const Inspection *inspection)
{
    Rings *rings = &inspection->solver->rings;
    Blob *host = &rings->blobs[inspection->blob];
    for (size_t other = 0; other < rings->count; other++) {
        if (inspection->intruders & category_of_blob(other)) {
            const vec2s apart = way_out(glms_vec2_sub(inspection->states[other].center,
                                                      inspection->states[inspection->blob].center));
            Blob *guest = &rings->blobs[other];
            guest->thrust = glms_vec2_muladds(apart, inspection->rules.repulsion, guest->thrust);
            host->thrust = glms_vec2_muladds(apart, -inspection->rules.repulsion, host->thrust);
        }
    }
}

void tangles_undo(Solver *solver, const RingState *states, TangleRules rules)
{
    uint32_t *category = solver->particles.category;
    uint32_t *ignores = solver->particles.ignores;
    const size_t count = solver->particles.count;
    solver->refiltered = true;
    for (size_t slot = 0; slot < count; slot++) {
        ignores[slot] = category_is_ring(category[slot]) ? category[slot] : 0;
    }
    for (size_t blob = 0; blob < solver->rings.count; blob++) {
        Inspection inspection = {.solver = solver, .states = states, .rules = rules, .blob = blob};
        inspect_blob(&inspection);
        repel_intruders(&inspection);
    }
    for (size_t slot = 0; slot < count; slot++) {
        category[slot] = category_is_ring(category[slot]) ? category[slot]
                         : ignores[slot]                  ? CATEGORY_STRAY
                                                          : CATEGORY_WATER;
    }
}
