#include "models/fluid/obstacles/clearing.h"

#include <stdlib.h>

#include "base/portable_math.h"

/* Moved water keeps this far from other water, and half as far from walls. */
#define ELBOW_ROOM REST_SPACING

/* Each circle of the search is this much wider than the last, or a little over. */
#define SEARCH_GROWTH 1.08f

enum {
    SEARCH_RAYS = 24,
    MOVES_PER_SORT = 256,
};

typedef bool Suitability(const Tank *tank, vec2s place, const void *context);

/* Looks outwards along rays, each until it meets a wall. `turn` tilts them, from 0 to 1. */
static bool find_nearest(const Tank *tank, vec2s *place, double turn, Suitability *suits,
                         const void *context)
{
    const Solver *solver = &tank->solver;
    const vec2s start = *place;
    const vec2s half = solver->rules.half_size;
    bool buried = false;
    for (size_t i = 0; i < tank->obstacles.count; i++) {
        Region core = tank->obstacles.items[i].region;
        core.radius = core.filled ? 0.0 : core.radius;
        buried |= (core.filled || core.count == 1) &&
                  region_holds(&core, tank_from_solver(tank, start), 0.0);
    }
    vec2s rays[SEARCH_RAYS];
    for (size_t i = 0; i < SEARCH_RAYS; i++) {
        const double angle = 2.0 * PI * ((double)i + turn) / SEARCH_RAYS;
        rays[i] = (vec2s){{(float)portable_cos(angle), (float)portable_sin(angle)}};
    }
    float distance = 0.0f;
    for (size_t count = SEARCH_RAYS; count > 0;) {
        distance = SEARCH_GROWTH * distance + 0.5f * REST_SPACING;
        for (size_t i = count; i-- > 0;) {
            *place = glms_vec2_muladds(rays[i], distance, start);
            const bool inside = fabsf(place->x) < half.x && fabsf(place->y) < half.y;
            if (inside && !suits(tank, *place, context)) {
                continue;
            }
            if (inside &&
                (buried || !barriers_block(&solver->barriers, &solver->strips, start, *place))) {
                return true;
            }
            rays[i] = rays[--count];
        }
    }
    return false;
}

/* How far a place is from the tank's walls and the obstacles, up to `most`. */
static float room_at(const Tank *tank, vec2s place, float most)
{
    const Solver *solver = &tank->solver;
    const vec2s half = solver->rules.half_size;
    if (obstacles_hold(&tank->obstacles, tank_from_solver(tank, place), 0.0)) {
        return 0.0f;
    }
    most = min_float(most, min_float(half.x - fabsf(place.x), half.y - fabsf(place.y)));
    return barriers_clearance(&solver->barriers, &solver->strips, place, most);
}

static bool has_room(const Tank *tank, vec2s place, const void *wanted)
{
    return room_at(tank, place, *(const float *)wanted) >= *(const float *)wanted;
}

bool clearing_find_berth(const Tank *tank, Berth *berth)
{
    const float least =
        min_float(berth->radius, SMALLEST_BLOB_SIZE * tank_ring_radius(tank, NULL)) + RING_GAP;
    if (!has_room(tank, berth->center, &least) &&
        !find_nearest(tank, &berth->center, 0.0, has_room, &least)) {
        return false;
    }
    const float room = room_at(tank, berth->center, berth->radius + RING_GAP);
    berth->radius = room < berth->radius + RING_GAP ? room - RING_GAP : berth->radius;
    return true;
}

static bool is_in_the_way(const Tank *tank, size_t blob, const Region *region)
{
    const Solver *solver = &tank->solver;
    const RingView ring = rings_get(&solver->rings, blob);
    vec2s before = particles_position(&solver->particles, ring.slots[ring.count - 1]);
    for (size_t i = 0; i < ring.count; i++) {
        const vec2s here = particles_position(&solver->particles, ring.slots[i]);
        if (region_holds(region, tank_from_solver(tank, here),
                         0.4 * RING_GAP * tank->length_unit) ||
            barriers_block(&solver->barriers, &solver->strips, before, here)) {
            return true;
        }
        before = here;
    }
    return ring_encloses(ring, &solver->particles, tank_to_solver(tank, region->points[0]));
}

static void lay_ring(Tank *tank, size_t blob, Berth berth)
{
    Solver *solver = &tank->solver;
    const RingView ring = rings_get(&solver->rings, blob);
    RingState *state = &tank->states[blob];
    const vec2s up = {{-state->facing.y, state->facing.x}};
    for (size_t i = 0; i < ring.count; i++) {
        const vec2s arm = glms_vec2_muladds(up, ring.circle[i].y,
                                            glms_vec2_scale(state->facing, ring.circle[i].x));
        particles_place(&solver->particles, ring.slots[i],
                        glms_vec2_muladds(arm, berth.radius, berth.center), state->velocity);
    }
    state->center = berth.center;
    solver->rings.blobs[blob].radius = berth.radius;
    solver->stale = true;
}

bool clearing_move_blobs(Tank *tank, const Region *region)
{
    for (size_t blob = 0; blob < tank->solver.rings.count; blob++) {
        Berth berth = {tank->states[blob].center, tank->solver.rings.blobs[blob].radius};
        if (!is_in_the_way(tank, blob, region)) {
            continue;
        }
        if (!clearing_find_berth(tank, &berth)) {
            return false;
        }
        lay_ring(tank, blob, berth);
    }
    return true;
}

/* The places that have been filled since the last sort. */
typedef struct Arrivals {
    vec2s places[MOVES_PER_SORT];
    size_t count;
} Arrivals;

static bool is_open(const Tank *tank, vec2s place, const void *context)
{
    const Arrivals *arrivals = context;
    if (!solver_is_vacant(&tank->solver, place, ELBOW_ROOM * ELBOW_ROOM)) {
        return false;
    }
    for (size_t i = 0; i < arrivals->count; i++) {
        if (glms_vec2_distance2(arrivals->places[i], place) < ELBOW_ROOM * ELBOW_ROOM) {
            return false;
        }
    }
    for (size_t blob = 0; blob < tank->solver.rings.count; blob++) {
        if (glms_vec2_distance(tank->states[blob].center, place) <
            tank_ring_radius(tank, tank->blob_sections[blob]) + REST_SPACING) {
            return false;
        }
    }
    return has_room(tank, place, &(float){0.5f * ELBOW_ROOM});
}

static bool is_covered(const Tank *tank, size_t slot, const Region *region, double margin)
{
    const Particles *particles = &tank->solver.particles;
    return !category_is_ring(particles->category[slot]) &&
           region_holds(region, tank_from_solver(tank, particles_position(particles, slot)),
                        margin);
}

/* Moves as much as one sort allows. `tried` is by id. Returns whether that was all. */
static bool move_some(Tank *tank, const Region *region, double margin, bool *tried)
{
    Solver *solver = &tank->solver;
    const Particles *particles = &solver->particles;
    Arrivals arrivals = {0};
    for (size_t slot = 0; slot < particles->count && arrivals.count < MOVES_PER_SORT; slot++) {
        if (!is_covered(tank, slot, region, margin) || tried[particles->id[slot]]) {
            continue;
        }
        vec2s place = particles_position(particles, slot);
        const double turn = random_unit(&(Random){.state = particles->id[slot]});
        tried[particles->id[slot]] = true;
        if (find_nearest(tank, &place, turn, is_open, &arrivals)) {
            particles_place(particles, slot, place, (vec2s){0});
            arrivals.places[arrivals.count++] = place;
            solver->stale = true;
        }
    }
    return arrivals.count < MOVES_PER_SORT;
}

bool clearing_move_water(Tank *tank, const Region *region, double margin)
{
    Solver *solver = &tank->solver;
    bool *marks = NEW_ARRAY(bool, solver->water_count + 1);
    bool settled = marks != NULL;
    while (settled && !move_some(tank, region, margin, marks)) {
        settled = solver_settle(solver);
    }
    bool stuck = false;
    for (size_t slot = 0; settled && slot < solver->particles.count; slot++) {
        if (!category_is_ring(solver->particles.category[slot])) {
            marks[solver->particles.id[slot]] &= is_covered(tank, slot, region, margin);
            stuck |= marks[solver->particles.id[slot]];
        }
    }
    settled = settled && (!stuck || solver_remove_water(solver, marks)) && tank_settle(tank);
    free(marks);
    return settled;
}
