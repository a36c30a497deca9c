/* Adding planets by hand: a click puts one in orbit, and a drag flings one. */
#include "base/bounds.h"
#include "models/gravity/layouts/gas.h"
#include "models/gravity/layouts/populate.h"
#include "models/gravity/state.h"
#include "models/gravity/wall.h"

/* A body with this share of all the mass is what a new planet goes round. */
#define DOMINANT_SHARE 0.5

/* A ray that grazes the plane meets it absurdly far away: this many framing radii at most. */
#define FARTHEST_REACH 4.0f

/* A flung planet covers the drag in this time, if nothing pulls it aside. */
#define FLING_TICKS (1.5 * TICKS_PER_SECOND)

/* Where a ray meets the stage's plane, brought within reach. False if it points away. */
static bool meet_plane(const Framing *framing, Ray ray, vec3s *point)
{
    const float along = (framing->center.z - ray.origin.z) / ray.direction.z;
    const float x = ray.origin.x + along * ray.direction.x - framing->center.x;
    const float y = ray.origin.y + along * ray.direction.y - framing->center.y;
    if (!(along >= 0.0f) || !isfinite(x * x + y * y)) {
        return false;
    }
    const float reach = FARTHEST_REACH * framing->radius;
    const float kept = reach / max_float(sqrtf(x * x + y * y), reach);
    *point =
        (vec3s){{framing->center.x + x * kept, framing->center.y + y * kept, framing->center.z}};
    return true;
}

/* A point of the stage in the world, but never outside a wall. */
static Vector launch_site(const Gravity *gravity, vec3s point, double radius)
{
    return wall_confine(wall_settings(gravity->scene),
                        stage_to_world(&gravity->view.stage, point, gravity_time(gravity)), radius);
}

static bool has_room(const Gravity *gravity, Body planet)
{
    const Bodies *bodies = &gravity->world.bodies;
    return bodies->count < MAX_BODIES && (!scene_makes_up(gravity->scene, LAYOUT_GAS) ||
                                          gas_has_room(gravity->scene, bodies, planet));
}

static bool add_planet(Gravity *gravity, Body planet, Error *error)
{
    Bodies *bodies = &gravity->world.bodies;
    stepper_restart(&gravity->stepper);
    return gravity_add_attributes(gravity, NULL, gravity_newcomer_kind(gravity->scene), error) &&
           (bodies_append(bodies, planet) || error_no_memory(error));
}

/* The stage's z, or its opposite if the bodies go round the other way. */
static Vector spin_axis(const Gravity *gravity, Vector center, Vector center_velocity)
{
    const Bodies *bodies = &gravity->world.bodies;
    const Vector up = gravity->view.stage.axes[2];
    double votes = 0.0;
    for (size_t i = 0; i < bodies->count; i++) {
        const double spin = vector_dot(
            up, vector_cross(vector_subtract(vector_at(bodies->position, i), center),
                             vector_subtract(vector_at(bodies->velocity, i), center_velocity)));
        votes += (spin > 0.0) - (spin < 0.0);
    }
    return vector_scale(up, votes < 0.0 ? -1.0 : 1.0);
}

/* Gives the newest body the speed at which the pull that it really feels keeps it on a circle. */
static bool put_in_orbit(Gravity *gravity, Error *error)
{
    Bodies *bodies = &gravity->world.bodies;
    if (!attraction_accelerate(gravity->world.attraction, bodies, error)) {
        return false;
    }
    const size_t planet = bodies->count - 1;
    const size_t star = bodies_heaviest(bodies);
    const ParticleData data = gravity_particles(gravity);
    Bulk hub = bulk_of(&data);
    Vector pull = vector_at(bodies->acceleration, planet);
    if (bodies->fixed[star] || bodies->mass[star] > DOMINANT_SHARE * bodies_total_mass(bodies)) {
        hub.center = vector_at(bodies->position, star);
        hub.velocity = vector_at(bodies->velocity, star);
        if (!bodies->fixed[star]) {
            pull = vector_subtract(pull, vector_at(bodies->acceleration, star));
        }
    }
    const Vector offset = vector_subtract(vector_at(bodies->position, planet), hub.center);
    const double speed = sqrt(max_double(-vector_dot(pull, offset), 0.0));
    vector_set_at(bodies->velocity, planet, hub.velocity);
    const Vector forward = vector_cross(spin_axis(gravity, hub.center, hub.velocity), offset);
    vector_add_at(bodies->velocity, planet, vector_direction(forward, (Vector){0}), speed);
    return true;
}

MODEL_ACTION(add)
{
    Gravity *gravity = (Gravity *)model;
    vec3s point;
    if (!meet_plane(&gravity->view.stage.framing, action->ray, &point)) {
        return true;
    }
    Body planet = populate_newcomer(&gravity->world, &gravity->random, false);
    planet.position = launch_site(gravity, point, planet.radius);
    return !has_room(gravity, planet) ||
           (add_planet(gravity, planet, error) &&
            (scene_makes_up(gravity->scene, LAYOUT_GAS) || put_in_orbit(gravity, error)));
}

Body gravity_flung_planet(const Gravity *gravity)
{
    const Stage *stage = &gravity->view.stage;
    const TimeSettings *time = &gravity->scene->time;
    const FlingAim *aim = &gravity->aim;
    const Vector drag =
        vector_subtract(stage_to_world(stage, aim->to, 0.0), stage_to_world(stage, aim->from, 0.0));
    Body planet = aim->planet;
    planet.position = launch_site(gravity, aim->from, planet.radius);
    planet.velocity =
        vector_along(stage->drift, drag, 1.0 / (FLING_TICKS * (double)time->substeps * time->dt));
    return planet;
}

static bool fling(Gravity *gravity, Error *error)
{
    const Body planet = gravity_flung_planet(gravity);
    return !has_room(gravity, planet) || add_planet(gravity, planet, error);
}

/* While the pointer is off the plane, the aim stays where it last was. */
MODEL_ACTION(drag)
{
    Gravity *gravity = (Gravity *)model;
    const Framing *framing = &gravity->view.stage.framing;
    FlingAim *aim = &gravity->aim;
    if (action->phase == DRAG_BEGIN || !aim->under_way) {
        aim->under_way = meet_plane(framing, action->start, &aim->from);
        if (!aim->under_way) {
            return true;
        }
        aim->to = aim->from;
        aim->planet = populate_newcomer(&gravity->world, &gravity->random, true);
    }
    meet_plane(framing, action->ray, &aim->to);
    aim->under_way = action->phase != DRAG_END;
    return aim->under_way || fling(gravity, error);
}

const Binding gravity_bindings[] = {
    {"add", {"Click", "a"}, "Add a body", .to_model = add, .scatters = true},
    {"throw", {"Right-drag"}, "Fling a body", .to_model = drag},
    {0},
};
