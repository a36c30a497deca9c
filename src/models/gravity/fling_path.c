/* The path that a planet would take if it were flung now. It is flown with the few heaviest bodies,
 * which move too, and through lumps that stand for all the rest and keep still. */
#include "models/gravity/state.h"
#include "models/gravity/wall.h"

#define Real double
#include "physics/attraction/laws.h"

enum {
    MAX_FLYING = 9, /* The planet is the first. */
    MAX_LUMPS = 48,
    MAX_STEPS = 800,
    STEPS_PER_POINT = 2,
};

static const double FORESEEN_TICKS = 10.0 * TICKS_PER_SECOND;
static const double HEAVY_SHARE = 0.01; /* Of all the mass. */
static const double LONGEST_STEP = 3.0; /* Ticks. */
static const double STEP_SHARE = 0.03;  /* Of the time in which the closest pair turns a radian. */
static const double LUMP_SOFTENING = 0.2; /* Of the stage's radius. */
static const LinearRgb path_color = {1.0f, 0.75f, 0.3f};

typedef struct Flight {
    const Scene *scene;
    Core core;
    double lump_softening;
    Body bodies[MAX_FLYING + MAX_LUMPS + 1];
    size_t flying;
    size_t count;
    Vector accelerations[MAX_FLYING];
    double fastest_turn; /* The square of its angular speed. */
    bool crashed;
} Flight;

static void gather(Flight *flight, const Bodies *bodies)
{
    const double heavy = HEAVY_SHARE * bodies_total_mass(bodies);
    size_t chosen[MAX_FLYING];
    for (size_t i = 0; i < bodies->count; i++) {
        size_t slot = flight->flying;
        if (slot == MAX_FLYING) {
            slot = 1;
            for (size_t other = 2; other < MAX_FLYING; other++) {
                slot = flight->bodies[other].mass < flight->bodies[slot].mass ? other : slot;
            }
        }
        const bool is_new = slot == flight->flying;
        if (bodies->mass[i] > (is_new ? heavy : flight->bodies[slot].mass)) {
            flight->bodies[slot] = bodies_at(bodies, i);
            chosen[slot] = i;
            flight->flying += is_new;
        }
    }
    flight->count = flight->flying;
    const size_t run = divide_up(bodies->count, MAX_LUMPS);
    for (size_t first = 0; first < bodies->count; first += run) {
        Body *lump = &flight->bodies[flight->count++];
        for (size_t i = first; i < min_size(first + run, bodies->count); i++) {
            bool flies = false;
            for (size_t slot = 1; slot < flight->flying; slot++) {
                flies |= chosen[slot] == i;
            }
            if (!flies && bodies->mass[i] > 0.0) {
                lump->mass += bodies->mass[i];
                lump->position = vector_at(bodies->position, i);
            }
        }
    }
}

static void accelerate(Flight *flight)
{
    const GravitySettings *law = &flight->scene->gravity;
    flight->fastest_turn = 0.0;
    for (size_t i = 0; i < flight->flying; i++) {
        const Body *body = &flight->bodies[i];
        Vector sum = {0};
        for (size_t j = 0; j < flight->count; j++) {
            const Body *other = &flight->bodies[j];
            const Vector offset = vector_subtract(other->position, body->position);
            const double square = vector_dot(offset, offset);
            const double radii = body->radius + other->radius;
            const double softening = j < flight->flying ? 0.0 : flight->lump_softening;
            const double pull =
                j == i ? 0.0
                       : law->constant * other->mass *
                             pull_of(law->law,
                                     square + flight->core.softening_square + softening * softening,
                                     radii, flight->core.shift);
            sum = vector_along(sum, offset, pull);
            flight->fastest_turn = max_double(flight->fastest_turn, pull);
            flight->crashed |= i == 0 && j > 0 && j < flight->flying && square < radii * radii;
        }
        flight->accelerations[i] = sum;
    }
}

static void kick(Flight *flight, double time)
{
    const double limit = flight->scene->time.speed_limit;
    for (size_t i = 0; i < flight->flying; i++) {
        Vector *velocity = &flight->bodies[i].velocity;
        *velocity = vector_along(*velocity, flight->accelerations[i], time);
        if (limit > 0.0 && vector_length(*velocity) > limit) {
            *velocity = vector_scale(*velocity, limit / vector_length(*velocity));
        }
    }
}

static void leap(Flight *flight, double time)
{
    kick(flight, 0.5 * time);
    for (size_t i = 0; i < flight->flying; i++) {
        Body *body = &flight->bodies[i];
        body->position = vector_along(body->position, body->velocity, body->fixed ? 0.0 : time);
    }
    accelerate(flight);
    kick(flight, 0.5 * time);
}

/* It ends at a wall, or at a heavy body's surface. */
bool gravity_add_fling_path(const Gravity *gravity, Snapshot *snapshot)
{
    const Scene *scene = gravity->scene;
    const GravitySettings *law = &scene->gravity;
    const Stage *stage = &gravity->view.stage;
    Flight flight = {scene,
                     core_of(law->law, law->law == GRAVITY_NEWTON ? law->softening : law->shift),
                     LUMP_SOFTENING * STAGE_RADIUS / stage->scale,
                     {gravity_flung_planet(gravity)},
                     .flying = 1};
    gather(&flight, &gravity->world.bodies);
    accelerate(&flight);
    const Body *planet = &flight.bodies[0];
    const double tick = (double)scene->time.substeps * scene->time.dt;
    Trail path = {(uint32_t)snapshot->trail_points.count, .color = path_color, .guide = true};
    double time = 0.0;
    for (int step = 0; step < MAX_STEPS && time < FORESEEN_TICKS * tick && !flight.crashed;
         step++) {
        const Vector inside = wall_confine(wall_settings(scene), planet->position, planet->radius);
        if (!(vector_distance(inside, planet->position) * stage->scale < 1e-3)) {
            break;
        }
        const vec3s point = stage_from_world(stage, planet->position, gravity_time(gravity) + time);
        if (step % STEPS_PER_POINT == 0 && !LIST_APPEND(&snapshot->trail_points, point)) {
            return false;
        }
        const double span = min_double(LONGEST_STEP * tick, STEP_SHARE / sqrt(flight.fastest_turn));
        leap(&flight, span);
        time += span;
    }
    path.count = (uint32_t)snapshot->trail_points.count - path.first;
    return LIST_APPEND(&snapshot->trails, path);
}
