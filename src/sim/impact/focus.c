#include "sim/impact/focus.h"

#include "base/scalar.h"

/* The framing holds this share of the bound mass, with this much room round it. */
#define SHOWN_SHARE 0.72
#define ROOM 1.45
#define CLOSEST_RADIUS (1.75 * PLANET_RADIUS)
#define WIDEST_RADIUS (6.0 * PLANET_RADIUS)

/* A body on its way in is kept in view from this many radii to the side, as windows are wide. */
#define SIDE_VIEW 1.55

/* The shares of a gap that are closed in a tick, and radians of drift in one. */
#define PAN_RATE 0.03
#define ZOOM_RATE 0.04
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

/* Updates the bound mass, and returns the radius that the framing should have. */
static double survey(Focus *focus, const Rigids *rigids, double gravity_constant)
{
    const Bodies *bodies = &rigids->bodies;
    const double depth = gravity_constant * max_double(focus->bound_mass, ASTEROID_MASS);
    double shells[SHELLS] = {0};
    double wanted = CLOSEST_RADIUS;
    focus->bound_mass = 0.0;
    for (size_t i = 0; i < bodies->count; i++) {
        const Vector offset = vector_subtract(vector_at(bodies->position, i), focus->center);
        const Vector velocity = vector_subtract(vector_at(bodies->velocity, i), focus->velocity);
        const double distance = vector_length(offset);
        if (0.5 * vector_dot(velocity, velocity) * max_double(distance, PLANET_RADIUS) < depth) {
            focus->bound_mass += bodies->mass[i];
            shells[(size_t)min_double(distance * SHELLS / WIDEST_RADIUS, SHELLS - 1)] +=
                bodies->mass[i];
        }
        if (rigids->list.items[i].whole && vector_dot(offset, velocity) < 0.0) {
            wanted = max_double(wanted, distance / SIDE_VIEW);
        }
    }
    const double held = focus->bound_mass > 0.0 ? radius_holding(shells, focus->bound_mass) : 0.0;
    return clamp_double(ROOM * held, wanted, WIDEST_RADIUS);
}

Focus focus_start(const Rigids *rigids, double gravity_constant)
{
    Focus focus = {.center = vector_at(rigids->bodies.position, 0),
                   .bound_mass = rigids->bodies.mass[0]};
    find_center(&focus, &rigids->bodies);
    const double radius = survey(&focus, rigids, gravity_constant);
    const Vector toward = vector_subtract(vector_at(rigids->bodies.position, 1), focus.center);
    focus.look_at = vector_along(focus.center, vector_direction(toward, toward), 0.6 * radius);
    focus.radius = focus.eased_radius = max_double(0.7 * radius, CLOSEST_RADIUS);
    return focus;
}

void focus_tick(Focus *focus, const Rigids *rigids, double gravity_constant, double seconds)
{
    focus->center = vector_along(focus->center, focus->velocity, seconds);
    focus->look_at = vector_along(focus->look_at, focus->velocity, seconds);
    find_center(focus, &rigids->bodies);
    const double wanted = survey(focus, rigids, gravity_constant);
    focus->look_at =
        vector_along(focus->look_at, vector_subtract(focus->center, focus->look_at), PAN_RATE);
    focus->eased_radius += ZOOM_RATE * (wanted - focus->eased_radius);
    focus->radius += ZOOM_RATE * (focus->eased_radius - focus->radius);
    focus->turn += focus->turn < 2.0 * PI ? TURN_RATE : TURN_RATE - 2.0 * PI;
}
