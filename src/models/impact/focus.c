#include "models/impact/focus.h"

#include "base/scalar.h"

/* The framing holds this share of the bound mass, with this much room round it. */
#define SHOWN_SHARE 0.88
#define ROOM 1.3
#define CLOSEST_RADIUS (1.6 * PLANET_RADIUS)
#define WIDEST_RADIUS (6.0 * PLANET_RADIUS)

/* It is fitted to where things will be in this many time units, so it opens ahead of a spray. */
#define FORESIGHT 0.9

/* The camera looks this share of the way to a body that is coming in, and keeps it in view from
 * this many radii to the side, as windows are wide. */
#define LEAN 0.42
#define SIDE_VIEW 1.25

/* The shares of a gap that are closed in a tick, and radians of drift in one. */
#define PAN_RATE 0.07
#define ZOOM_RATE 0.055
#define TURN_RATE 0.0012

enum {
    SHELLS = 64
};

/* Weighs each body by how near it is to the last centre, so that the centre climbs to the densest
 * place, and does not hang between a pile and what leaves it. */
static void find_center(Focus *focus, const Bodies *bodies)
{
    Vector position = {0};
    Vector velocity = {0};
    double total = 0.0;
    for (size_t i = 0; i < bodies->count; i++) {
        const Vector offset = vector_subtract(vector_at(bodies->position, i), focus->center);
        const double far = vector_dot(offset, offset) / (4.0 * PLANET_RADIUS * PLANET_RADIUS);
        const double weight = bodies->mass[i] / (1.0 + far * far);
        position = vector_along(position, offset, weight);
        velocity = vector_along(velocity, vector_at(bodies->velocity, i), weight);
        total += weight;
    }
    focus->center = vector_along(focus->center, position, 1.0 / total);
    focus->velocity = vector_scale(velocity, 1.0 / total);
}

/* The radius within which SHOWN_SHARE of the mass in the shells lies. */
static double radius_holding(const double shells[SHELLS], double total)
{
    double left = SHOWN_SHARE * total;
    size_t shell = 0;
    for (; shell + 1 < SHELLS && shells[shell] < left; shell++) {
        left -= shells[shell];
    }
    return ((double)shell + min_double(left / shells[shell], 1.0)) * WIDEST_RADIUS / SHELLS;
}

typedef struct Shot {
    Vector look_at;
    double radius;
} Shot;

/* Updates the bound mass, and returns what the framing should show. */
static Shot plan_shot(Focus *focus, const Rigids *rigids, double gravity_constant)
{
    const Bodies *bodies = &rigids->bodies;
    const double depth = gravity_constant * max_double(focus->bound_mass, ASTEROID_MASS);
    const double foresight = FORESIGHT * impact_time_unit(gravity_constant);
    double shells[SHELLS] = {0};
    Vector incoming = {0};
    focus->bound_mass = 0.0;
    for (size_t i = 0; i < bodies->count; i++) {
        const Vector offset = vector_subtract(vector_at(bodies->position, i), focus->center);
        const Vector velocity = vector_subtract(vector_at(bodies->velocity, i), focus->velocity);
        const double distance = vector_length(offset);
        if (0.5 * vector_dot(velocity, velocity) * max_double(distance, PLANET_RADIUS) < depth) {
            focus->bound_mass += bodies->mass[i];
            const double soon = vector_length(vector_along(offset, velocity, foresight));
            shells[(size_t)min_double(soon * SHELLS / WIDEST_RADIUS, SHELLS - 1)] +=
                bodies->mass[i];
        }
        if (rigids->list.items[i].whole && vector_dot(offset, velocity) < 0.0 &&
            distance < 2.0 * WIDEST_RADIUS && distance > vector_length(incoming)) {
            incoming = offset;
        }
    }
    const double held = focus->bound_mass > 0.0 ? radius_holding(shells, focus->bound_mass) : 0.0;
    const double both = (1.0 - LEAN) * vector_length(incoming) / SIDE_VIEW;
    return (Shot){vector_along(focus->center, incoming, LEAN),
                  clamp_double(max_double(ROOM * held, both), CLOSEST_RADIUS, WIDEST_RADIUS)};
}

Focus focus_start(const Rigids *rigids, double gravity_constant)
{
    Focus focus = {.center = vector_at(rigids->bodies.position, 0),
                   .bound_mass = rigids->bodies.mass[0]};
    find_center(&focus, &rigids->bodies);
    const Shot shot = plan_shot(&focus, rigids, gravity_constant);
    focus.look_at = focus.eased_look = shot.look_at;
    focus.radius = focus.eased_radius = shot.radius;
    return focus;
}

void focus_tick(Focus *focus, const Rigids *rigids, double gravity_constant, double seconds)
{
    focus->center = vector_along(focus->center, focus->velocity, seconds);
    focus->look_at = vector_along(focus->look_at, focus->velocity, seconds);
    focus->eased_look = vector_along(focus->eased_look, focus->velocity, seconds);
    find_center(focus, &rigids->bodies);
    const Shot shot = plan_shot(focus, rigids, gravity_constant);
    focus->eased_look =
        vector_along(focus->eased_look, vector_subtract(shot.look_at, focus->eased_look), PAN_RATE);
    focus->look_at =
        vector_along(focus->look_at, vector_subtract(focus->eased_look, focus->look_at), PAN_RATE);
    focus->eased_radius += ZOOM_RATE * (shot.radius - focus->eased_radius);
    focus->radius += ZOOM_RATE * (focus->eased_radius - focus->radius);
    focus->turn += focus->turn < 2.0 * PI ? TURN_RATE : TURN_RATE - 2.0 * PI;
}
