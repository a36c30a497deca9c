#include "models/fluid/obstacles/contacts.h"

static Sweep sweep_of(const Solver *solver, size_t slot)
{
    const float gap =
        WALL_GAP + WALL_GAP_STEP * (float)(solver->particles.id[slot] % WALL_GAP_KINDS);
    return (Sweep){.from = particles_position(&solver->particles, slot),
                   .to = particles_position(&solver->spare, slot),
                   .gap = gap,
                   .limit = glms_vec2_subs(solver->rules.half_size, gap)};
}

static vec2s stop(const Solver *solver, size_t slot, const Sweep *sweep)
{
    const vec2s end = barriers_sweep(&solver->barriers, &solver->strips, sweep);
    solver->spare.x[slot] = end.x;
    solver->spare.y[slot] = end.y;
    solver->particles.vx[slot] += end.x - sweep->to.x;
    solver->particles.vy[slot] += end.y - sweep->to.y;
    return end;
}

void contacts_stop_water(const Solver *solver, size_t slot)
{
    const Sweep sweep = sweep_of(solver, slot);
    stop(solver, slot, &sweep);
}

/* No point of an edge has less leeway than its ends, less half its length. */
static bool edge_is_clear(const Solver *solver, uint32_t from, uint32_t to)
{
    const Rings *rings = &solver->rings;
    const float spare = min_float(rings->leeway.items[from], rings->leeway.items[to]) - RING_GAP;
    const float square =
        glms_vec2_distance2(particles_position(&solver->particles, rings->slots.items[from]),
                            particles_position(&solver->particles, rings->slots.items[to]));
    return spare > 0.0f && 4.0f * spare * spare > square;
}

static bool stop_ring(const Solver *solver, const Blob *blob)
{
    const uint32_t *slots = solver->rings.slots.items;
    const uint32_t end = blob->first + blob->count;
    bool stale = false;
    bool clear_behind = edge_is_clear(solver, end - 1, blob->first);
    for (uint32_t id = blob->first, before = end - 1; id < end; before = id++) {
        const uint32_t after = id + 1 < end ? id + 1 : blob->first;
        const bool clear_ahead = edge_is_clear(solver, id, after);
        if (!clear_behind || !clear_ahead) {
            Sweep sweep = sweep_of(solver, slots[id]);
            sweep.gap = RING_GAP;
            sweep.links[sweep.link_count++] = particles_position(&solver->particles, slots[before]);
            sweep.links[sweep.link_count++] = particles_position(&solver->particles, slots[after]);
            const vec2s sorted = {{solver->sorted_x[slots[id]], solver->sorted_y[slots[id]]}};
            stale |= glms_vec2_distance2(stop(solver, slots[id], &sweep), sorted) >
                     STALE_DISTANCE * STALE_DISTANCE;
        }
        clear_behind = clear_ahead;
    }
    return stale;
}

bool contacts_stop_rings(const Solver *solver)
{
    bool stale = false;
    for (size_t blob = 0; blob < solver->rings.count; blob++) {
        stale |= stop_ring(solver, &solver->rings.blobs[blob]);
    }
    return stale;
}
